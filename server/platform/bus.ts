import type { Caller, Change, Dismissal, EventBatch, SERVER_CALLS } from "@muster/connector/protocol";

/** Those who watch a workspace: all of them, or only the people named. */
export interface Audience {
  workspaceId: string;
  userIds?: string[];
}

/** Reaches whoever is connected now. Only ever a hint: what a client misses, it finds in the database. */
export interface Bus {
  announce(audience: Audience, change: Change): void;
  /** Hears what this server announces, and so what it has just committed. */
  onAnnounce(listener: (change: Change) => void): void;
  publishEvents(batch: EventBatch, threadId: string | null): void;
  /** Hears the events that this server has stored. */
  onEvents(listener: (batch: EventBatch) => void): void;
  /** Tells a device to reconcile. */
  wakeDevice(deviceId: string): void;
  dismissDevice(deviceId: string, dismissal: Dismissal): void;
  device(deviceId: string): Caller<typeof SERVER_CALLS>;
  /** Drops every socket opened with this session or API token. */
  revokeCredential(credentialId: string): void;
  /** Drops every socket with which this person watches the workspace. */
  evict(workspaceId: string, userId: string): void;
  /** Ends this person's streams of a thread and of these runs, and leaves the rest. */
  exclude(workspaceId: string, userId: string, streams: { threadId: string; runIds: string[] }): void;
  /** The ids of the people who have the workspace open. */
  presentIn(workspaceId: string): Promise<Set<string>>;
}
