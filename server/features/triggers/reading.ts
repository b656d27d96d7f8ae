import { Preset, type RunStatus } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { FiringSource, Prisma, Role } from "../../platform/database";
import { found } from "../../platform/errors";
import { olderThan, type Page, timeCursor, toPage, wholeList } from "../../platform/page";
import { audienceOf } from "../threads/audience";
import { membershipIn } from "../workspaces/access";
import { type Rights, rightsOver, triggersVisibleTo } from "./access";
import { inWords } from "./cron";
import { obstacleTo, SKIP_REASONS, SkipReason } from "./obstacles";
import { inputOf, scheduleOf, type TriggerRow, triggerRelations } from "./row";
import type { FiringQuery } from "./schema";

const LATEST_FIRINGS = 5;

const newestFirst = {
  include: { run: { select: { id: true, status: true } } },
  orderBy: [{ at: "desc" }, { id: "desc" }],
} satisfies Prisma.FiringFindManyArgs;

interface Named {
  id: string;
  name: string;
}

interface FiringView {
  id: string;
  source: FiringSource;
  at: Date;
  /** Null when it was skipped, or the run was deleted with its thread. */
  run: { id: string; status: RunStatus } | null;
  /** Why it started no run, and how many times in a row until `at`. */
  skipped: { reason: SkipReason; message: string; count: number } | null;
}

interface TriggerView extends Named, Rights {
  when: { type: "schedule"; cron: string; timeZone: string; words: string } | { type: "webhook"; queue: boolean };
  target:
    | { type: "agent"; agent: Named; prompt: string; project: Named | null }
    | { type: "workflow"; workflow: string; input?: unknown };
  device: Named & { owner: Named };
  creator: Named;
  /** Null when it was deleted, or is not yours to see. */
  thread: { id: string; title: string } | null;
  paused: boolean;
  nextAt: Date | null;
  preset: Preset | null;
  revision: number;
  /** Why it would be skipped now. */
  problem: string | null;
  /** The latest, newest first. */
  firings: FiringView[];
}

function firingView({ id, source, at, run, skipped, count }: Prisma.FiringGetPayload<typeof newestFirst>): FiringView {
  const reason = SkipReason.nullable().parse(skipped);
  return { id, source, at, run, skipped: reason && { reason, message: SKIP_REASONS[reason], count } };
}

function triggerView(row: TriggerRow, userId: string, role: Role): Omit<TriggerView, "firings"> {
  const { id, name, paused, nextAt, revision, agent, project, prompt, device, creator, thread, threadId } = row;
  const schedule = scheduleOf(row);
  const obstacle = obstacleTo(row);
  const named = (thing: Named): Named => ({ id: thing.id, name: thing.name });
  const seesThread = thread && threadId && audienceOf(thread).userIds?.includes(userId) !== false;
  return {
    id,
    name,
    paused,
    nextAt,
    revision,
    ...rightsOver(row, userId, role),
    when: schedule
      ? { type: "schedule", ...schedule, words: inWords(schedule.cron) }
      : { type: "webhook", queue: row.queues },
    target: agent
      ? { type: "agent", agent: named(agent), prompt, project: project && named(project) }
      : { type: "workflow", workflow: row.workflow ?? "", input: inputOf(row) },
    device: { ...named(device), owner: device.owner },
    creator: named(creator),
    thread: seesThread ? { id: threadId, title: thread.title } : null,
    preset: Preset.nullable().parse(row.preset),
    problem: obstacle ? SKIP_REASONS[obstacle] : null,
  };
}

export async function listTriggers(ctx: Context, workspace: string): Promise<Page<TriggerView>> {
  const { db, actor } = ctx;
  const { workspaceId, role } = await membershipIn(ctx, workspace);
  const rows = await db.trigger.findMany({
    where: { workspaceId, AND: triggersVisibleTo(actor) },
    include: { ...triggerRelations, firings: { ...newestFirst, take: LATEST_FIRINGS } },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return wholeList(
    rows.map((row) => ({ ...triggerView(row, actor.userId, role), firings: row.firings.map(firingView) })),
  );
}

/** Newest first. */
export async function listFirings(
  { db, actor }: Context,
  { triggerId, cursor, limit }: FiringQuery,
): Promise<Page<FiringView>> {
  found(
    await db.trigger.findFirst({ where: { id: triggerId, AND: triggersVisibleTo(actor) }, select: { id: true } }),
    "trigger",
  );
  const rows = await db.firing.findMany({
    ...newestFirst,
    where: { triggerId, ...olderThan("at", cursor) },
    take: limit + 1,
  });
  return toPage(rows.map(firingView), limit, ({ at, id }) => timeCursor(at, id));
}
