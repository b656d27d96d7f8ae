import { describeRule, type Rules } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { ownAgent } from "../agents/service";
import { audit } from "../audit/record";
import { ADMIN_ROLES, membershipIn } from "../workspaces/access";
import type { AgentRules, WorkspaceRules } from "./schema";
import { storedRules } from "./stored";

const WHOSE = { owner: "owner's requests", others: "others' requests" } as const;

/** Empty if nothing differs. */
function describeChange(before: Rules, after: Rules): string {
  const presets = (["owner", "others"] as const).flatMap((whose) =>
    before[whose] === after[whose] ? [] : `${WHOSE[whose]}: ${after[whose] ?? "not set"}`,
  );
  const [old, wanted] = [before.rules.map(describeRule), after.rules.map(describeRule)];
  const added = wanted.flatMap((rule) => (old.includes(rule) ? [] : `added “${rule}”`));
  const removed = old.flatMap((rule) => (wanted.includes(rule) ? [] : `removed “${rule}”`));
  return [...presets, ...added, ...removed].join(", ");
}

/** Every member may read them, since they hold for everyone's requests. */
export async function getWorkspaceRules(ctx: Context, workspace: string): Promise<Rules> {
  const { workspaceId: id } = await membershipIn(ctx, workspace);
  return storedRules((await ctx.db.workspace.findUniqueOrThrow({ where: { id }, select: { rules: true } })).rules);
}

export async function setWorkspaceRules(ctx: Context, { workspace, policy }: WorkspaceRules): Promise<void> {
  const { db, bus, actor } = ctx;
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  const detail = describeChange(await getWorkspaceRules(ctx, workspace), policy);
  if (!detail) return;
  await db.$transaction(async (tx) => {
    await tx.workspace.update({ where: { id: workspaceId }, data: { rules: policy } });
    await audit(tx, { workspaceId, actor, action: "workspace.rules_changed", detail });
  });
  bus.announce({ workspaceId }, { topic: "devices" });
}

export async function setAgentRules(ctx: Context, { agentId, policy }: AgentRules): Promise<void> {
  const { db, bus, actor } = ctx;
  const { workspaceId, name: target, rules } = await ownAgent(ctx, agentId);
  const detail = describeChange(storedRules(rules), policy);
  if (!detail) return;
  await db.$transaction(async (tx) => {
    await tx.agent.update({ where: { id: agentId }, data: { rules: policy } });
    await audit(tx, { workspaceId, actor, action: "agent.rules_changed", target, detail });
  });
  bus.announce({ workspaceId }, { topic: "devices" });
}
