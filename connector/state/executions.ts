import { join } from "node:path";
import * as z from "zod";
import { JsonFile } from "./json-file";

/** A workflow's unfinished execution: what its runs' ids derive from, its own runs, one per attempt, and its `--input`. */
const Execution = z.object({
  id: z.uuid().optional(),
  runs: z.array(z.uuid()).default([]),
  input: z.unknown().optional(),
});
export type StoredExecution = z.infer<typeof Execution>;

export function workflowFolder(cwd: string, name: string, ...within: string[]): string {
  return join(cwd, "workflows", name, ...within);
}

/** It exists for as long as the execution can be resumed. */
export function executionFile(cwd: string, name: string): JsonFile<typeof Execution> {
  return new JsonFile(workflowFolder(cwd, name, "state", "execution.json"), Execution);
}
