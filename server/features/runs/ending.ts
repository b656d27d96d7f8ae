import {
  clip,
  type EventBatch,
  MAX_OUTPUT_CHARS,
  type Outcome,
  statusesBefore,
  storable,
} from "@muster/connector/protocol";
import type { Services } from "../../platform/context";
import type { Prisma, Tx } from "../../platform/database";
import { notifyRunEnded } from "../inbox/notify";
import { type Appended, appendMessage } from "../threads/timeline";
import { recordUsage } from "../usage/record";
import { type AnnouncedRun, announcedFields, announceRun } from "./announce";

type Ending = Outcome & { output: string; durationMs?: number };

const STATUS_TEXT = {
  completed: "Finished with no reply.",
  cancelled: "Stopped.",
  timed_out: "Timed out.",
  failed: "Failed.",
};

/** An end that reaches the server late still gets the run's true length. */
async function endTime(tx: Tx, runId: string, durationMs: number | undefined): Promise<Date> {
  const { startedAt } = await tx.run.findUniqueOrThrow({ where: { id: runId }, select: { startedAt: true } });
  return new Date(Math.min(Date.now(), (startedAt?.getTime() ?? Infinity) + (durationMs ?? Infinity)));
}

/** Writes the final status with its reply. The caller holds the run's row and has stored its `end` event. */
export async function recordEnd(
  tx: Tx,
  runId: string,
  { status, failure, ...ending }: Ending,
  onReply?: (reply: Appended) => Promise<void>,
): Promise<AnnouncedRun> {
  const output = storable(clip(ending.output, MAX_OUTPUT_CHARS));
  const endedAt = await endTime(tx, runId, ending.durationMs);
  const run = await tx.run.update({
    where: { id: runId, status: { in: statusesBefore(status) } },
    data: {
      status,
      output,
      endedAt,
      failure: failure && { ...failure, message: storable(failure.message), remedy: storable(failure.remedy) },
    },
    select: { ...announcedFields, agentId: true, kind: true, options: true, parentId: true },
  });
  await tx.ask.updateMany({ where: { runId, settledAt: null }, data: { settledAt: endedAt } });
  // Its parent speaks for a run that no thread shows: a workflow may have thousands.
  if (run.threadId ?? !run.parentId) await notifyRunEnded(tx, run);
  if (run.threadId && run.kind !== "check") {
    const isReply = status === "completed" && output.trim() !== "";
    const message = await appendMessage(tx, {
      threadId: run.threadId,
      agentId: run.agentId,
      runId,
      kind: isReply ? "chat" : "status",
      text: isReply ? output : (failure?.message ?? STATUS_TEXT[status]),
    });
    if (isReply) await onReply?.(message);
  }
  // Last, since runs of many threads share this row: whoever holds it must wait for no other.
  if (run.kind !== "step") await recordUsage(tx, runId);
  return run;
}

/** Ends a run from the server's side, if it still matches `where`, and closes its log with an `end` event. */
export async function endRun(
  tx: Tx,
  runId: string,
  where: Prisma.RunWhereInput,
  outcome: Outcome,
): Promise<{ run: AnnouncedRun; batch: EventBatch } | undefined> {
  const [held] = await tx.run.updateManyAndReturn({
    where: { id: runId, status: { in: statusesBefore(outcome.status) }, AND: where },
    data: { lastSeq: { increment: 1 } },
    select: { lastSeq: true },
  });
  if (!held) return undefined;
  const end = { type: "end" as const, at: Date.now(), output: "", ...outcome };
  const { lastSeq } = held;
  await tx.eventBatch.create({ data: { runId, firstSeq: lastSeq, lastSeq, events: JSON.stringify([end]) } });
  return { run: await recordEnd(tx, runId, end), batch: { runId, firstSeq: lastSeq, events: [end] } };
}

/** Ends every live run that matches, each in a transaction of its own. Returns how many. */
export async function endRuns({ db, bus }: Services, where: Prisma.RunWhereInput, outcome: Outcome): Promise<number> {
  const candidates = await db.run.findMany({
    where: { status: { in: statusesBefore(outcome.status) }, AND: where },
    select: { id: true },
    orderBy: { createdAt: "asc" },
  });
  let count = 0;
  for (const { id } of candidates) {
    const ended = await db.$transaction((tx) => endRun(tx, id, where, outcome));
    if (!ended) continue;
    count++;
    bus.publishEvents(ended.batch, ended.run.threadId);
    announceRun(bus, ended.run);
  }
  return count;
}
