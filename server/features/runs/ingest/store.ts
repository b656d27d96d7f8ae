import type { EventBatch } from "@muster/connector/protocol";
import { PREPARED, type Tx } from "../../../platform/database";

export interface Submission {
  deviceId: string;
  batch: EventBatch;
}

export interface Stored {
  threadId: string | null;
}

/**
 * One statement for any number of batches, each of another run. It takes only a batch that continues a started run of
 * the device that sent it, so a resend changes nothing. Returns what it took, by run id.
 *
 * The subqueries hide the arrays' lengths, for which Postgres would otherwise plan the statement anew each time.
 */
export async function storeBatches(db: Tx, submissions: Submission[]): Promise<Map<string, Stored>> {
  const rows = await db.$queryRaw<({ runId: string } & Stored)[]>`
    WITH taken AS (
      UPDATE "Run" run SET "lastSeq" = batch.last
      FROM unnest(
        (SELECT ${submissions.map(({ batch }) => batch.runId)}::uuid[]),
        (SELECT ${submissions.map(({ deviceId }) => deviceId)}::uuid[]),
        (SELECT ${submissions.map(({ batch }) => batch.firstSeq)}::int[]),
        (SELECT ${submissions.map(({ batch }) => batch.firstSeq + batch.events.length - 1)}::bigint[]),
        (SELECT string_to_array(${submissions.map(({ batch }) => JSON.stringify(batch.events)).join("\n")}, chr(10)))
      ) AS batch(run, device, first, last, events)
      WHERE run.id = batch.run AND run."deviceId" = batch.device AND run."lastSeq" = batch.first - 1
        AND run."startedAt" IS NOT NULL AND run."endedAt" IS NULL
      RETURNING run.id, run."threadId", batch.first, batch.last, batch.events
    ), inserted AS (
      INSERT INTO "EventBatch" ("runId", "firstSeq", "lastSeq", events) SELECT id, first, last, events FROM taken
    )
    SELECT id AS "runId", "threadId" FROM taken ${PREPARED}`;
  return new Map(rows.map(({ runId, threadId }) => [runId, { threadId }]));
}
