import { type RoundAttempt, RoundRecord } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { found } from "../../platform/errors";
import { type Page, toPage, wholeList } from "../../platform/page";
import { runsVisibleTo } from "../runs/access";
import { membershipIn } from "../workspaces/access";
import { autopilotFields, autopilotsVisibleTo, ownAutopilot } from "./access";
import type { RoundQuery } from "./schema";
import { type AutopilotView, autopilotView, outcomeFields, outcomeOf, type RoundOutcome } from "./view";

export interface RoundView extends Omit<RoundRecord, "status" | "attempts"> {
  runId: string;
  at: Date;
  outcome: RoundOutcome;
  /** False if the round went on in a later run. */
  isLatest: boolean;
  /** Whether `changes.diff` has one for the run. */
  hasDiff: boolean;
  attempts: (RoundAttempt & { hasDiff: boolean })[];
}

export async function listAutopilots(ctx: Context, workspace: string): Promise<Page<AutopilotView>> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  const rows = await ctx.db.autopilot.findMany({
    where: { device: { workspaceId }, AND: autopilotsVisibleTo(ctx.actor) },
    select: autopilotFields,
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  return wholeList(await Promise.all(rows.map((row) => autopilotView(ctx.db, row))));
}

export async function getAutopilot(ctx: Context, id: string): Promise<AutopilotView> {
  return autopilotView(ctx.db, await ownAutopilot(ctx, id));
}

async function readRounds(
  { db, actor }: Context,
  where: Prisma.AutopilotRoundWhereInput,
  take: number,
): Promise<RoundView[]> {
  const rows = await db.autopilotRound.findMany({
    where,
    select: { runId: true, autopilotId: true, at: true, isLatest: true, record: true, ...outcomeFields },
    orderBy: { number: "desc" },
    take,
  });
  const rounds = rows.map(({ record, status, run, ...row }) => ({
    ...RoundRecord.omit({ status: true }).parse(JSON.parse(record)),
    ...row,
    outcome: outcomeOf({ status, run }),
  }));
  const runIds = rounds.flatMap((round) => [round, ...round.attempts]).flatMap(({ runId }) => runId ?? []);
  const changes = await db.runChange.findMany({
    where: { runId: { in: runIds }, run: runsVisibleTo(actor) },
    select: { runId: true },
  });
  const hasDiff = (of: { runId?: string }): boolean => changes.some(({ runId }) => runId === of.runId);
  return rounds.map((round) => ({
    ...round,
    hasDiff: hasDiff(round),
    attempts: round.attempts.map((attempt) => ({ ...attempt, hasDiff: hasDiff(attempt) })),
  }));
}

/** Newest first. A round that took several runs is listed once, with the last. */
export async function listRounds(
  ctx: Context,
  { autopilotId, cursor, limit }: RoundQuery,
): Promise<Page<RoundView, number>> {
  await ownAutopilot(ctx, autopilotId);
  const where = { autopilotId, isLatest: true, number: { lt: cursor ?? undefined } };
  return toPage(await readRounds(ctx, where, limit + 1), limit, ({ number }) => number);
}

/** As that run left it. It stays with the run, also when the autopilot is gone. */
export async function getRound(ctx: Context, runId: string): Promise<RoundView> {
  const [round] = await readRounds(ctx, { runId, run: runsVisibleTo(ctx.actor) }, 1);
  return found(round, "round");
}
