import { Failure, FINAL_STATUSES, type FinalStatus, type RunEvent } from "@muster/connector/protocol";
import type { Db, Tx } from "../../platform/database";
import { daysFromNow } from "../../platform/time";

const RUNS_AT_ONCE = 100;
/** A batch may be half a megabyte. */
const BATCHES_AT_ONCE = 100;

/** In slices, between which the embedded database answers others. */
export async function dropEvents(db: Db, runIds: string[]): Promise<void> {
  for (let dropped = BATCHES_AT_ONCE; dropped === BATCHES_AT_ONCE;) {
    dropped = await db.$executeRaw`
      DELETE FROM "EventBatch" WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM "EventBatch" WHERE "runId" = ANY(${runIds}::uuid[])
        ORDER BY "runId", "lastSeq" LIMIT ${BATCHES_AT_ONCE}))`;
  }
}

async function prune(tx: Tx, runId: string, status: FinalStatus, days: number): Promise<void> {
  const lastSeq = 3;
  const run = await tx.run.update({ where: { id: runId }, data: { isPruned: true, lastSeq } });
  const [at, output] = [Number(run.endedAt), run.output ?? ""];
  const events: RunEvent[] = [
    { type: "notice", at, level: "info", text: `The server's ${days}-day retention has removed this run's events.` },
    { type: "text", at, text: output },
    { type: "end", at, status, output, failure: Failure.nullable().parse(run.failure) ?? undefined },
  ];
  await tx.eventBatch.deleteMany({ where: { runId } });
  await tx.eventBatch.create({ data: { runId, firstSeq: 1, lastSeq, events: JSON.stringify(events) } });
}

/** Cuts the logs of old runs down to their results. What has rows of its own stays, such as changes. */
export async function pruneEvents(db: Db, days: number): Promise<void> {
  for (const status of FINAL_STATUSES) {
    const where = { status, isPruned: false, endedAt: { lt: daysFromNow(-days) } };
    for (let isMore = true; isMore;) {
      const runs = await db.run.findMany({ where, select: { id: true }, take: RUNS_AT_ONCE });
      for (const { id } of runs) {
        await dropEvents(db, [id]);
        await db.$transaction((tx) => prune(tx, id, status, days));
      }
      isMore = runs.length === RUNS_AT_ONCE;
    }
  }
}
