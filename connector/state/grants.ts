import { randomUUID } from "node:crypto";
import * as z from "zod";
import { GrantView, MAX_REVOKED_GRANTS } from "../protocol";
import { FormatVersion } from "./config";
import type { Home } from "./home";
import { JsonFile } from "./json-file";

const THREAD_GRANT_MS = 30 * 24 * 3_600_000;

const Grant = GrantView.extend({
  /** The pairing that the request came through, if any. */
  deviceId: z.uuid().optional(),
  /** The requester's, or an automation's id and revision. Null for the owner. */
  handle: z.string().nullable(),
  /** The project's folder. */
  path: z.string(),
  key: z.string(),
});
export type Grant = z.infer<typeof Grant>;

/** Who asks which agent, and where. A grant holds only for the one that it was made for. */
export type GrantContext = Omit<Grant, "id" | "createdAt" | "key" | "covers">;

const Revoked = Grant.pick({ id: true, agent: true, deviceId: true });
type Revoked = z.infer<typeof Revoked>;

const GrantFile = z.strictObject({
  version: FormatVersion,
  grants: z.array(Grant).default([]),
  /** Revoked on the device, and not yet in their workspace's audit log. */
  unreported: z.array(Revoked).default([]),
});

function isCurrent({ threadId, createdAt }: Grant): boolean {
  return threadId === null || Date.now() - createdAt < THREAD_GRANT_MS;
}

function holds(grant: Grant, context: GrantContext, key: string): boolean {
  const isSame = (["deviceId", "agent", "handle", "path"] as const).every((name) => grant[name] === context[name]);
  return isSame && grant.key === key && (grant.threadId === null || grant.threadId === context.threadId);
}

/** The approvals that the owner has asked the device to remember. Read anew each time, so revoking takes effect at once. */
export class Grants {
  private readonly file: JsonFile<typeof GrantFile>;

  constructor(home: Home) {
    this.file = new JsonFile(home.file("grants.json"), GrantFile);
  }

  list(): Grant[] {
    return this.file.read().grants.filter(isCurrent);
  }

  find(context: GrantContext, key: string): Grant | undefined {
    return this.list().find((grant) => holds(grant, context, key));
  }

  add(context: GrantContext, { key, covers }: Pick<Grant, "key" | "covers">): Promise<void> {
    return this.file.update((file) => {
      file.grants = file.grants.filter(isCurrent);
      if (file.grants.some((grant) => holds(grant, context, key))) return;
      file.grants.push({ id: randomUUID(), createdAt: Date.now(), ...context, key, covers });
    });
  }

  /** Returns those that it took away. With `report`, their workspaces are yet to hear of it. */
  revoke(matches: (grant: Grant) => boolean, { report = false } = {}): Promise<Grant[]> {
    return this.file.update((file) => {
      const revoked = file.grants.filter(matches);
      file.grants = file.grants.filter((grant) => !revoked.includes(grant));
      if (report) file.unreported.push(...revoked.flatMap((grant) => (grant.deviceId ? Revoked.parse(grant) : [])));
      return revoked;
    });
  }

  unreported(deviceId: string): Revoked[] {
    const { unreported } = this.file.read();
    return unreported.filter((grant) => grant.deviceId === deviceId).slice(0, MAX_REVOKED_GRANTS);
  }

  markReported(reported: Revoked[]): Promise<void> {
    return this.file.update((file) => {
      file.unreported = file.unreported.filter(({ id }) => !reported.some((grant) => grant.id === id));
    });
  }
}
