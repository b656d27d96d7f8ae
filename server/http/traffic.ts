import { EventEmitter, once } from "node:events";
import type { Server } from "node:http";

/** Addresses can hold a secret, such as a webhook's or an invitation's, so only these parts of one are ever told. */
const ROUTE = /^\/(api\/(trpc|files|hooks|auth)|_next|healthz|readyz|metrics|connector\.tgz)\b/;

export interface Served {
  method: string | undefined;
  route: string;
  status: number;
  ms: number;
}

/** The requests that a server is answering, and has answered. */
export class Traffic extends EventEmitter<{ served: [Served]; quiet: [] }> {
  private open = 0;

  constructor(http: Server) {
    super();
    http.prependListener("request", ({ method, url = "" }, response) => {
      const began = performance.now();
      this.open++;
      response.once("close", () => {
        const route = ROUTE.exec(url)?.[0] ?? "page";
        this.emit("served", { method, route, status: response.statusCode, ms: performance.now() - began });
        if (--this.open === 0) this.emit("quiet");
      });
    });
  }

  /** Waits until no request is open, or the time is up. */
  async drain(patienceMs: number): Promise<void> {
    if (this.open > 0) await once(this, "quiet", { signal: AbortSignal.timeout(patienceMs) }).catch(() => undefined);
  }
}
