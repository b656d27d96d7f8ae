import type { GrantView } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { AppError } from "../../platform/errors";
import { type Page, wholeList } from "../../platform/page";
import { ownAgent } from "../agents/service";
import { onDevice } from "../devices/calling";
import { audit } from "../audit/record";
import { threadsVisibleTo } from "../threads/access";
import type { GrantRef } from "./schema";

export interface ListedGrant extends GrantView {
  /** Null for a grant that is not for a thread, or whose thread is closed to the owner. */
  threadTitle: string | null;
}

/** Grants are kept on the device, and the server has no copy. */
export async function listGrants(ctx: Context, agentId: string): Promise<Page<ListedGrant>> {
  const { device, localName } = await ownAgent(ctx, agentId);
  const grants = await onDevice(ctx, device, (call) => call("listGrants", { localName }));
  const threads = await ctx.db.thread.findMany({
    where: { id: { in: grants.flatMap(({ threadId }) => threadId ?? []) }, AND: threadsVisibleTo(ctx.actor) },
    select: { id: true, title: true },
  });
  return wholeList(
    grants.map((grant) => ({ ...grant, threadTitle: threads.find(({ id }) => id === grant.threadId)?.title ?? null })),
  );
}

export async function revokeGrant(ctx: Context, { agentId, grantId: id }: GrantRef): Promise<void> {
  const { device, localName, workspaceId, name } = await ownAgent(ctx, agentId);
  if (!(await onDevice(ctx, device, (call) => call("revokeGrant", { localName, id })))) {
    throw new AppError("NOT_FOUND", "The device no longer remembers that approval.");
  }
  const detail = `Grant ${id.slice(0, 8)}`;
  await audit(ctx.db, { workspaceId, actor: ctx.actor, action: "approval.revoked", target: `@${name}`, detail });
}
