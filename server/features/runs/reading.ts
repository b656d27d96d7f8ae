import type { RunEvent } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Run } from "../../platform/database";
import { found } from "../../platform/errors";
import { olderThan, type Page, timeCursor, toPage } from "../../platform/page";
import { withPatches } from "../changes/recording";
import { runsShareableBy, runsUnshareableBy, runsVisibleTo } from "./access";
import { runsMatching } from "./filter";
import type { EventQuery, RunQuery } from "./schema";
import { runRefFields, type RunView, runViews } from "./view";

const PAGE_BATCHES = 2000;
const PAGE_BYTES = 1_000_000;

export async function listRuns(ctx: Context, { cursor, limit, ...filter }: RunQuery): Promise<Page<RunView>> {
  const runs = await ctx.db.run.findMany({
    where: { AND: [await runsMatching(ctx, filter), olderThan("createdAt", cursor)] },
    select: { ...runRefFields(ctx.actor), createdAt: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const { items, nextCursor } = toPage(runs, limit, (run) => timeCursor(run.createdAt, run.id));
  return { items: [...(await runViews(ctx, items)).values()], nextCursor };
}

interface RunDetails extends RunView, Pick<Run, "prompt" | "output" | "isShared"> {
  /** Whether they may change `isShared`. */
  canShare: boolean;
}

export async function getRun(ctx: Context, runId: string): Promise<RunDetails> {
  const { db, actor } = ctx;
  const where = { id: runId, AND: runsVisibleTo(actor) };
  const ref = found(await db.run.findUnique({ where, select: runRefFields(actor) }), "run");
  const view = found((await runViews(ctx, [ref])).get(runId), "run");
  // After the status, so that a run that has ended has its output.
  const rest = await db.run.findUnique({
    where: { id: runId },
    select: { prompt: true, output: true, isShared: true },
  });
  const details = found(rest, "run");
  const changeable = { id: runId, ...(details.isShared ? runsUnshareableBy(actor) : runsShareableBy(actor)) };
  return { ...view, ...details, canShare: !view.thread && (await db.run.count({ where: changeable })) > 0 };
}

/** `nextCursor` is the `afterSeq` of the next page, or null when this one reaches the latest event. */
export async function readEvents(
  { db, actor }: Context,
  { runId, afterSeq, patches }: EventQuery,
): Promise<Page<RunEvent & { seq: number }, number>> {
  const run = await db.run.findUnique({ where: { id: runId, AND: runsVisibleTo(actor) }, select: { lastSeq: true } });
  const { lastSeq } = found(run, "run");
  const batches = await db.$queryRaw<{ firstSeq: number; events: string }[]>`
    SELECT "firstSeq", events FROM (
      SELECT "firstSeq", events, sum(octet_length(events)) OVER (ORDER BY "lastSeq") - octet_length(events) AS before
      FROM "EventBatch" WHERE "runId" = ${runId}::uuid AND "lastSeq" > ${afterSeq}
      ORDER BY "lastSeq" LIMIT ${PAGE_BATCHES}
    ) page WHERE before < ${PAGE_BYTES} ORDER BY "firstSeq"`;
  const items = batches
    // Parsed against the schema when they were stored.
    .flatMap(({ firstSeq, events }) =>
      (JSON.parse(events) as RunEvent[]).map((event, i) => ({ ...event, seq: firstSeq + i })),
    )
    .filter((event) => event.seq > afterSeq);
  const reached = items.at(-1)?.seq ?? lastSeq;
  return {
    items: patches ? await withPatches(db, runId, items) : items,
    nextCursor: reached < lastSeq ? reached : null,
  };
}
