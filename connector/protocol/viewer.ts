import * as z from "zod";
import type { RunEvent } from "./events";
import { line } from "./names";

/** Everything that a viewer wants to hear about. Each one replaces the last, and doubles as the heartbeat. */
export const Watch = z.object({
  workspace: line(100),
  threadIds: z.array(z.uuid()).max(20),
  runIds: z.array(z.uuid()).max(200),
});
export type Watch = z.infer<typeof Watch>;

/** The latest numbers, by id, of what was asked for and may be seen. */
export interface WatchReply {
  threads: Record<string, number>;
  runs: Record<string, number>;
}

export interface EventBatch {
  runId: string;
  firstSeq: number;
  events: RunEvent[];
}

/** A hint to read again; the database has the facts. */
export type Change =
  | { topic: "devices" }
  | { topic: "people" }
  | { topic: "inbox" }
  | { topic: "threads" }
  /** A diff has arrived, or something was done with one. */
  | { topic: "changes"; threadId: string | null }
  | { topic: "triggers" }
  /** An autopilot's round has a new record. */
  | { topic: "rounds" }
  /** `revisedSeq` is a message that was edited or deleted. */
  | { topic: "messages"; threadId: string; revisedSeq?: number }
  | { topic: "run"; runId: string; threadId: string | null };

export type Reply<Value> = { ok: true; value: Value } | { ok: false; code: string; message: string };

export interface ViewerToServer {
  /** For a thread that is being watched. */
  typing: (typing: { threadId: string }, reply: (reply: Reply<null>) => void) => void;
  watch: (watch: Watch, reply: (reply: Reply<WatchReply>) => void) => void;
}

export interface ServerToViewer {
  /** Sent for each watched run, and for every run of a watched thread. */
  events: (batch: EventBatch) => void;
  change: (change: Change) => void;
  typing: (typing: { threadId: string; userId: string; name: string }) => void;
}
