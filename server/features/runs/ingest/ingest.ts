import { isFinal, type JournalSlice, type Receipt } from "@muster/connector/protocol";
import pLimit, { type LimitFunction } from "p-limit";
import { Batcher } from "../../../platform/batcher";
import type { Services } from "../../../platform/context";
import { withoutPatches } from "../../changes/recording";
import { announceChanges, announceRun, announceToViewers } from "../announce";
import { applyEffects, firstEffects, hasEffects } from "./effects";
import { JobRegistrar } from "./jobs";
import { parseSlice, refuseFlood } from "./parse";
import { storeBatches, type Stored, type Submission } from "./store";

/** Of one device's work, so little waits for the database at a time that others' requests get in between. */
export const QUERIES_AT_ONCE = 4;
const MAX_GROUP_EVENTS = 20_000;

/** Takes in devices' journals: commits, and only then broadcasts and gives a receipt. */
export class Ingest {
  private readonly group: Batcher<Submission, Stored>;

  constructor(private readonly services: Services) {
    this.group = new Batcher({
      keyOf: ({ batch }) => batch.runId,
      sizeOf: ({ batch }) => batch.events.length,
      fullAt: MAX_GROUP_EVENTS,
      work: (submissions) => storeBatches(services.db, submissions),
    });
  }

  /** A slice that cannot be stored gets no receipt, and holds up none of the others. */
  async append(deviceId: string, slices: JournalSlice[]): Promise<Receipt[]> {
    refuseFlood(slices);
    const inTurn = pLimit(QUERIES_AT_ONCE);
    const jobs = new JobRegistrar(this.services, deviceId, inTurn);
    const receipts = slices.map(async (slice) => {
      const { runId, opening } = slice;
      try {
        if (opening) await jobs.register(runId, opening);
        return await this.appendBatch({ deviceId, batch: firstEffects(parseSlice(slice)) }, inTurn);
      } catch (error) {
        this.services.log.error({ err: error, runId }, "Events could not be stored");
        return [];
      }
    });
    return (await Promise.all(receipts)).flat();
  }

  private async appendBatch(submission: Submission, inTurn: LimitFunction): Promise<Receipt> {
    const { runId, firstSeq, events } = submission.batch;
    const taken = await (hasEffects(submission.batch)
      ? inTurn(() => this.commitAlone(submission))
      : this.commitInGroup(submission));
    if (taken) return { runId, lastSeq: firstSeq + events.length - 1, closed: events.at(-1)?.type === "end" };
    const run = await inTurn(() =>
      this.services.db.run.findFirst({
        where: { id: runId, deviceId: submission.deviceId, status: { not: "queued" } },
        select: { lastSeq: true, status: true },
      }),
    );
    return { runId, lastSeq: run?.lastSeq ?? 0, closed: !run || isFinal(run.status) };
  }

  private async commitInGroup(submission: Submission): Promise<boolean> {
    const stored = await this.group.add(submission);
    if (stored) this.services.bus.publishEvents(submission.batch, stored.threadId);
    return stored !== undefined;
  }

  private async commitAlone(submission: Submission): Promise<boolean> {
    const { db, bus } = this.services;
    const batch = withoutPatches(submission.batch);
    const effects = await db.$transaction(async (tx) => {
      const stored = await storeBatches(tx, [{ ...submission, batch }]);
      return stored.size > 0 ? applyEffects(tx, submission.batch) : undefined;
    });
    if (!effects) return false;
    bus.publishEvents(batch, effects.run.threadId);
    if (batch.events.some(({ type }) => type === "diff")) announceChanges(bus, effects.run);
    if (batch.events.some(({ type }) => type === "round")) {
      bus.announce({ workspaceId: effects.run.workspaceId, userIds: [effects.run.requesterId] }, { topic: "rounds" });
    }
    for (const next of effects.handedOff) announceRun(bus, next);
    announceToViewers(bus, effects.run);
    return true;
  }
}
