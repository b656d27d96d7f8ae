import assert from "node:assert/strict";
import { insist } from "./patience";
import type { World } from "./world";

/** A server's WebSocket frames are plain text. */
const RECEIPT = /"runId":"([\da-f-]{36})","lastSeq":(\d+),/g;

/**
 * Notes what the servers acknowledge to the devices. The final state cannot show an acknowledgement that was false,
 * since a device sends again whatever the server turns out to lack.
 */
export class Receipts {
  count = 0;
  private unchecked = new Map<string, number>();

  constructor(private readonly world: World) {
    for (const link of world.links.device) {
      link.onReply = (chunk): void => {
        for (const [, runId = "", seq] of chunk.toString("latin1").matchAll(RECEIPT)) {
          this.count++;
          this.unchecked.set(runId, Math.max(Number(seq), this.unchecked.get(runId) ?? 0));
        }
      };
    }
  }

  /** Compares them with the database, before any device can make up for a loss. */
  check(): Promise<void> {
    const checking = this.compare(this.unchecked);
    this.unchecked = new Map();
    for (const link of this.world.links.device) link.holdDuring(checking);
    return checking;
  }

  private async compare(acknowledged: Map<string, number>): Promise<void> {
    const { world } = this;
    for (const [runId, seq] of acknowledged) {
      const { lastSeq } = await insist(world.over.signal, (options) => world.direct.runs.get.query({ runId }, options));
      assert(lastSeq >= seq, `Acknowledged and lost: events ${lastSeq + 1} to ${seq} of run ${runId}.`);
    }
  }
}
