import * as z from "zod";
import { describeIssues, RunOptions } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import type { Placement, RunEnding, StreamEvent } from "./types";

export const Text = z.string("must be text").regex(/\S/, "must not be empty");

export const Id = z.string("must be an id").trim().toLowerCase().pipe(z.uuid("must be an id"));

export const CallOptions = RunOptions.extend({
  agent: Text.optional(),
  cwd: Text.optional(),
  thread: Id.optional(),
  key: Text.max(1000).optional(),
});

/** A run that a script asks for. */
export type Call = z.infer<typeof CallOptions> & Placement & { kind: "job" | "think"; prompt: string };

/** Where calls are carried out. Each function rejects with an error for people. */
export interface Venue {
  /** Returns the run's id. */
  start(call: Call): Promise<string>;
  ended(runId: string): Promise<RunEnding>;
  events(runId: string): AsyncIterable<StreamEvent>;
  /** Resolves when the run has ended: true if this cancelled it. */
  cancel(runId: string): Promise<boolean>;
}

/** Scripts in plain JavaScript can pass anything. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ConnectorError("usage", `${describeIssues(parsed.error)}.`);
}
