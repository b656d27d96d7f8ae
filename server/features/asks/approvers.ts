import type { Context } from "../../platform/context";
import { AppError } from "../../platform/errors";
import { ownAgent } from "../agents/service";
import { audit } from "../audit/record";
import { announceInbox } from "../inbox/dispatch";
import { notifyAsk } from "../inbox/notify";
import { peopleIn } from "../workspaces/colleagues";
import { lockWorkspace } from "../workspaces/lock";
import { openAsks } from "./access";
import type { Approvers } from "./schema";

/** Replaces the people who may answer an agent's approvals besides its owner, the open ones included. */
export async function setApprovers(ctx: Context, { agentId, userIds: named }: Approvers): Promise<void> {
  const { db, bus, actor } = ctx;
  const { workspaceId, name } = await ownAgent(ctx, agentId);
  const userIds = named.filter((userId) => userId !== actor.userId);
  const changed = await db.$transaction(async (tx) => {
    // Takes turns with a change of roles, which would otherwise miss the new approver.
    await lockWorkspace(tx, workspaceId);
    const people = await peopleIn(tx, workspaceId, userIds);
    if (await tx.membership.count({ where: { workspaceId, userId: { in: userIds }, role: "viewer" } })) {
      throw new AppError("BAD_REQUEST", "A viewer cannot approve. Ask an admin to make them a member first.");
    }
    const data = people.map(({ id }) => ({ agentId, userId: id }));
    const added = await tx.agentApprover.createManyAndReturn({ data, skipDuplicates: true });
    const removed = await tx.agentApprover.findMany({ where: { agentId, userId: { notIn: userIds } } });
    if (added.length + removed.length === 0) return [];
    await tx.agentApprover.deleteMany({ where: { agentId, userId: { notIn: userIds } } });

    const open = await tx.ask.findMany({
      where: { ...openAsks(), kind: "approval", run: { agentId } },
      select: { id: true },
    });
    for (const { id } of open) await notifyAsk(tx, id);
    const detail = people.map((person) => person.name).join(", ") || "Only its owner";
    await audit(tx, { workspaceId, actor, action: "agent.approvers_changed", target: name, detail });
    return [...added, ...removed];
  });
  announceInbox(
    ctx,
    changed.map(({ userId }) => ({ workspaceId, userId })),
  );
  bus.announce({ workspaceId }, { topic: "devices" });
}
