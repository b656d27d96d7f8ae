import { io } from "socket.io-client";
import { Connection } from "../../app/_lib/live/connection";
import type { LogSnapshot } from "../../app/_lib/live/run-log";
import { RunStore } from "../../app/_lib/live/run-store";
import { type Account, apiClient } from "../fixtures/api";

// All that the live code needs of a browser.
const page = new EventTarget();
Object.assign(globalThis, { document: page, addEventListener: page.addEventListener.bind(page) });

/** A viewer made of the web app's own socket and run store. */
export class Tab {
  readonly close: () => void;
  /** How many batches it has been sent. */
  heard = 0;
  private readonly store: RunStore;
  private readonly connection: Connection;

  constructor(url: string, { token, workspace }: Account) {
    const api = apiClient(url, token);
    const store = (this.store = new RunStore({
      async read(runId, afterSeq) {
        const { items } = await api.runs.events.query({ runId, afterSeq });
        return { firstSeq: afterSeq + 1, events: items };
      },
      nextFrame: (callback) => setTimeout(callback, 16),
    }));
    const ignore = (): void => undefined;
    this.connection = new Connection({
      events: (batch) => {
        this.heard++;
        store.receive(batch);
      },
      latest({ runs }) {
        for (const [runId, lastSeq] of Object.entries(runs)) void store.catchUp(runId, lastSeq);
      },
      change: ignore,
      typing: ignore,
      unsure: ignore,
    });
    this.close = this.connection.open(workspace, (options) => io(url, { ...options, auth: { token } }));
  }

  /** Watches a run until its end is on screen, as its page does. */
  follow(runId: string): void {
    const view = this.store.view(runId);
    const stop = this.connection.watch({ kind: "run", id: runId });
    view.subscribe(() => view.get().end && stop());
  }

  shown(runId: string): LogSnapshot {
    return this.store.view(runId).get();
  }
}
