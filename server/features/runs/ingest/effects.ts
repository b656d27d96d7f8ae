import type { EventBatch, RunEvent } from "@muster/connector/protocol";
import type { Tx } from "../../../platform/database";
import { notifyAsk } from "../../inbox/notify";
import type { AnnouncedRun } from "../announce";
import { refreshStatus } from "../dispatch";
import { recordEnd } from "../ending";

const WITH_EFFECTS = new Set<RunEvent["type"]>(["approval", "question", "answer", "usage", "end"]);

export function hasEffects({ events }: EventBatch): boolean {
  return events.some((event) => WITH_EFFECTS.has(event.type));
}

/** Brings the run's rows in line with a batch, in the transaction that stored it. */
export async function applyEffects(tx: Tx, { runId, events }: EventBatch): Promise<AnnouncedRun> {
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
        await tx.ask.updateMany({ where: { id: event.id, runId }, data: { settledAt: new Date() } });
        break;
      case "usage": {
        const { inputTokens, outputTokens, costUsd } = event;
        await tx.run.updateMany({ where: { id: runId }, data: { inputTokens, outputTokens, costUsd } });
        break;
      }
      case "end":
        return recordEnd(tx, runId, event);
    }
  }
  return refreshStatus(tx, runId);
}
