import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { found } from "../../platform/errors";
import { audit } from "../audit/record";
import { askerFields, askersOf } from "../runs/askers";
import { stopRuns } from "../runs/stopping";
import { peopleIn } from "../workspaces/colleagues";
import { agentsOwnedBy, sharingFields } from "./access";
import type { Permissions, Sharing } from "./schema";

const permissionFields = {
  mayReadHistory: true,
  mayPost: true,
  mayMention: true,
  mayAttach: true,
  dailyRunCap: true,
  dailyTokenCap: true,
} satisfies Prisma.AgentSelect;

type AgentPermissions = Prisma.AgentGetPayload<{ select: typeof permissionFields }>;

const LABELS: Record<keyof AgentPermissions, string> = {
  mayReadHistory: "read history",
  mayPost: "post",
  mayMention: "mention agents",
  mayAttach: "attach files",
  dailyRunCap: "runs a day",
  dailyTokenCap: "tokens a day",
};

export interface AgentSettings extends AgentPermissions {
  name: string;
  /** What the device calls it, as `agent-connector resume` needs. */
  localName: string;
  workspaceId: string;
  everyone: boolean;
  userIds: string[];
  /** Those of its device. */
  projects: { id: string; name: string; isShared: boolean }[];
}

export async function getSettings({ db, actor }: Context, agentId: string): Promise<AgentSettings> {
  const agent = await db.agent.findFirst({
    where: { id: agentId, ...agentsOwnedBy(actor) },
    select: {
      name: true,
      localName: true,
      workspaceId: true,
      sharedProjectIds: true,
      device: {
        select: {
          projects: { where: { removedAt: null }, select: { id: true, name: true }, orderBy: { name: "asc" } },
        },
      },
      ...permissionFields,
      ...sharingFields,
    },
  });
  const { sharedWithAll: everyone, shares, sharedProjectIds, device, ...settings } = found(agent, "agent of yours");
  const projects = device.projects.map((project) => ({ ...project, isShared: sharedProjectIds.includes(project.id) }));
  return { ...settings, everyone, userIds: shares.map(({ userId }) => userId), projects };
}

const namesOf = (named: { name: string }[]): string => named.map(({ name }) => name).join(", ");

export async function shareAgent(ctx: Context, { agentId, ...wanted }: Sharing): Promise<void> {
  const { db, bus, actor } = ctx;
  const { workspaceId, name, ...before } = await getSettings(ctx, agentId);
  const { everyone = before.everyone, userIds = before.userIds, projectIds } = wanted;
  for (const id of projectIds ?? [])
    found(
      before.projects.find((project) => project.id === id),
      "project on this agent's device",
    );
  const projects = before.projects.filter(({ id, isShared }) => projectIds?.includes(id) ?? isShared);
  const sharedProjectIds = projects.map(({ id }) => id);
  const people = await peopleIn(
    db,
    workspaceId,
    userIds.filter((userId) => userId !== actor.userId),
  );
  await db.$transaction(async (tx) => {
    const shares = { deleteMany: {}, create: people.map(({ id }) => ({ userId: id })) };
    await tx.agent.update({ where: { id: agentId }, data: { sharedWithAll: everyone, shares, sharedProjectIds } });
    const who = everyone ? "Everyone" : namesOf(people);
    const detail = who ? [who, namesOf(projects)].filter(Boolean).join(", in ") : "Only its owner";
    await audit(tx, { workspaceId, actor, action: "agent.sharing_changed", target: name, detail });
  });
  bus.announce({ workspaceId }, { topic: "devices" });
  // What is still queued is refused, with the reason, when its turn comes.
  const started = await db.run.findMany({
    where: { agentId, status: { in: ["running", "waiting", "lost"] } },
    select: { id: true, projectId: true, ...askerFields },
  });
  const shutOut = started.filter((run) => {
    const isOpen = run.projectId === null || sharedProjectIds.includes(run.projectId);
    return askersOf(run).some((id) => id !== actor.userId && !(isOpen && (everyone || userIds.includes(id))));
  });
  if (shutOut.length > 0) await stopRuns(ctx, { id: { in: shutOut.map(({ id }) => id) } });
}

export async function setPermissions(ctx: Context, { agentId, ...wanted }: Permissions): Promise<void> {
  const { db, bus, actor } = ctx;
  const before = await getSettings(ctx, agentId);
  const changes = (Object.keys(LABELS) as (keyof AgentPermissions)[]).flatMap((key) => {
    const value = wanted[key];
    if (value === undefined || value === before[key]) return [];
    return `${LABELS[key]}: ${typeof value === "boolean" ? (value ? "yes" : "no") : (value ?? "no cap")}`;
  });
  if (changes.length === 0) return;
  const { workspaceId, name: target } = before;
  await db.$transaction(async (tx) => {
    await tx.agent.update({ where: { id: agentId }, data: wanted });
    await audit(tx, { workspaceId, actor, action: "agent.policy_changed", target, detail: changes.join(", ") });
  });
  bus.announce({ workspaceId }, { topic: "devices" });
}
