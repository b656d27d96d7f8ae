import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { DAY_MS } from "../../platform/time";
import { DEVICE_JOB_PREFIX } from "../runs/origin";
import { ADMIN_ROLES, membershipIn } from "../workspaces/access";
import type { UsageQuery } from "./schema";
import { type Series, seriesOf, type Sums, type Totals, totalsOf } from "./totals";

const _sum = {
  runs: true,
  tokenRuns: true,
  costRuns: true,
  inputTokens: true,
  outputTokens: true,
  costUsd: true,
} as const;

/** The sums of a group are never null, since a group has rows. */
function sumsOf(group: { _sum: Record<keyof Sums, number | null> }): Sums {
  return group._sum as Sums;
}

interface Named {
  id: string;
  name: string;
}

export interface UsageSummary extends Series {
  /** The most runs first. */
  agents: (Named & Totals)[];
  people: (Named & Totals)[];
}

function ranked(names: Named[], sums: Map<string, Sums>): (Named & Totals)[] {
  return names
    .map((named) => ({ ...named, ...totalsOf([sums.get(named.id) ?? []].flat()) }))
    .sort((a, b) => b.runs - a.runs || a.name.localeCompare(b.name));
}

/** A device's own jobs count apart from what its agents do for the workspace, often under the same name. */
async function agentsNamed({ db }: Context, ids: string[]): Promise<Named[]> {
  const select = { id: true, name: true, localName: true, device: { select: { name: true } } };
  return (await db.agent.findMany({ where: { id: { in: ids } }, select })).map(({ id, name, localName, device }) => ({
    id,
    name: localName.startsWith(DEVICE_JOB_PREFIX) ? `${name}, jobs on ${device.name}` : name,
  }));
}

/** Admins get the sums of the whole workspace. Others get what they asked for, and what their own agents did. */
export async function summarizeUsage(ctx: Context, { workspace, days, ...filters }: UsageQuery): Promise<UsageSummary> {
  const { db, actor } = ctx;
  const { workspaceId, role } = await membershipIn(ctx, workspace);
  const today = Math.floor(Date.now() / DAY_MS) * DAY_MS;
  const from = today - (days - 1) * DAY_MS;
  const where: Prisma.UsageDayWhereInput = { ...filters, workspaceId, day: { gte: new Date(from) } };
  if (!ADMIN_ROLES.includes(role)) {
    const own = await db.agent.findMany({
      where: { workspaceId, device: { ownerId: actor.userId } },
      select: { id: true },
    });
    where.OR = [{ requesterId: actor.userId }, { agentId: { in: own.map(({ id }) => id) } }];
  }

  const byDay = await db.usageDay.groupBy({ by: "day", where, _sum });
  const byAgent = await db.usageDay.groupBy({ by: "agentId", where, _sum });
  const byPerson = await db.usageDay.groupBy({ by: "requesterId", where, _sum });
  const agents = new Map(byAgent.map((group) => [group.agentId, sumsOf(group)]));
  const people = new Map(byPerson.map((group) => [group.requesterId, sumsOf(group)]));
  const select = { id: true, name: true };
  return {
    ...seriesOf(
      byDay.map((group) => ({ ...sumsOf(group), at: group.day })),
      from,
      today,
      DAY_MS,
      totalsOf,
    ),
    agents: ranked(await agentsNamed(ctx, [...agents.keys()]), agents),
    people: ranked(await db.user.findMany({ where: { id: { in: [...people.keys()] } }, select }), people),
  };
}
