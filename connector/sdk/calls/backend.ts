import * as z from "zod";
import { RunOptions } from "../../protocol";
import { Id, Text } from "../input";
import type { Placement, RunEnding, StreamEvent } from "./types";

export const CallOptions = RunOptions.extend({
  agent: Text.optional(),
  cwd: Text.optional(),
  thread: Id.optional(),
  key: Text.max(1000).optional(),
});

/** A run that a script asks for. */
export type Call = z.infer<typeof CallOptions> & Placement & { kind: "job" | "think"; prompt: string };

/** Where calls are carried out. Each function rejects with an error for people. */
export interface Backend {
  /** Returns the run's id. */
  start(call: Call): Promise<string>;
  ended(runId: string): Promise<RunEnding>;
  events(runId: string): AsyncIterable<StreamEvent>;
  /** Resolves when the run has ended: true if this cancelled it. */
  cancel(runId: string): Promise<boolean>;
}
