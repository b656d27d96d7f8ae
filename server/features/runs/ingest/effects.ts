import { Answer, type EventBatch, type RunEvent, type RunEventOf } from "@muster/connector/protocol";
import type { Tx } from "../../../platform/database";
import { auditApproval } from "../../audit/approvals";
import { recordRound } from "../../autopilots/recording";
import { recordCheck, recordDiff } from "../../changes/recording";
import { notifyAsk } from "../../inbox/notify";
import { handOff } from "../../messages/hand-offs";
import type { AnnouncedRun } from "../announce";
import { refreshStatus } from "../dispatch";
import { recordEnd } from "../ending";

const WITH_EFFECTS = new Set<RunEvent["type"]>([
  "approval",
  "question",
  "answer",
  "diff",
  "check",
  "round",
  "usage",
  "end",
]);
const MAX_EFFECTS = 50;

export function hasEffects({ events }: EventBatch): boolean {
  return events.some((event) => WITH_EFFECTS.has(event.type));
}

/** A transaction holds the embedded database, so it takes only so much. The receipt has the device send the rest. */
export function firstEffects(batch: EventBatch): EventBatch {
  let effects = 0;
  const cut = batch.events.findIndex(({ type }) => WITH_EFFECTS.has(type) && ++effects > MAX_EFFECTS);
  return cut === -1 ? batch : { ...batch, events: batch.events.slice(0, cut) };
}

async function settleAsk(tx: Tx, runId: string, event: RunEventOf<"answer">): Promise<void> {
  const [ask] = await tx.ask.updateManyAndReturn({
    where: { id: event.id, runId, settledAt: null },
    data: { settledAt: new Date() },
    select: { kind: true, answer: true },
  });
  if (ask?.kind !== "approval") return;
  // A decision made here is in the log already, unless the device recorded another one first.
  const here = ask.answer === null ? undefined : Answer.parse(JSON.parse(ask.answer));
  if (here?.decision !== event.decision || here.by !== event.by) await auditApproval(tx, event.id, event);
}

/** Brings the run's rows in line with a batch, in the transaction that stored it. */
export async function applyEffects(
  tx: Tx,
  { runId, events }: EventBatch,
): Promise<{ run: AnnouncedRun; handedOff: AnnouncedRun[] }> {
  for (const event of events) {
    switch (event.type) {
      case "approval":
      case "question": {
        const { count } = await tx.ask.createMany({
          data: { id: event.id, runId, kind: event.type, event: JSON.stringify(event) },
          skipDuplicates: true,
        });
        if (count > 0) await notifyAsk(tx, event.id);
        break;
      }
      case "answer":
        await settleAsk(tx, runId, event);
        break;
      case "diff":
        await recordDiff(tx, runId, event);
        break;
      case "check":
        await recordCheck(tx, runId, event);
        break;
      case "round":
        await recordRound(tx, runId, event);
        break;
      case "usage": {
        const { inputTokens, outputTokens, costUsd } = event;
        await tx.run.updateMany({ where: { id: runId }, data: { inputTokens, outputTokens, costUsd } });
        break;
      }
      case "end": {
        let handedOff: AnnouncedRun[] = [];
        const run = await recordEnd(
          tx,
          runId,
          event,
          async (reply) => void (handedOff = await handOff(tx, runId, reply)),
        );
        return { run, handedOff };
      }
      default:
    }
  }
  return { run: await refreshStatus(tx, runId, ["running", "waiting", "lost"]), handedOff: [] };
}
