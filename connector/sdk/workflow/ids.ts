import { AsyncLocalStorage } from "node:async_hooks";
import stringify from "safe-stable-stringify";
import { v5 as derive } from "uuid";
import { withCollections } from "../input";

/** The step, or the item of a map, that some code runs for. */
interface Scope {
  id: string;
  item?: unknown;
}

/** Derives the ids of an execution's calls from where each is made and what it is given, never from their order. */
export class CallIds {
  private readonly scopes = new AsyncLocalStorage<Scope>();
  private readonly uses = new Map<string, number>();

  constructor(private readonly executionId: string) {}

  get scope(): Scope | undefined {
    return this.scopes.getStore();
  }

  within<Result>(scope: Scope, code: () => Result): Result {
    return this.scopes.run(scope, code);
  }

  /** The same for every call that is given the same, in the same scope. */
  of(...given: unknown[]): string {
    return derive(Buffer.from(stringify(given, withCollections) ?? ""), this.scope?.id ?? this.executionId);
  }

  /**
   * The next id of such a call. A new attempt and a deliberate repeat draw on one count, so a script that retried a call
   * passes over its failures when it resumes, and finds the attempt that completed. Only a step with no input differs.
   */
  next(call: string): string {
    const id = this.peek(call);
    this.uses.set(call, (this.uses.get(call) ?? 0) + 1);
    return id;
  }

  peek(call: string): string {
    return derive(String(this.uses.get(call) ?? 0), call);
  }
}
