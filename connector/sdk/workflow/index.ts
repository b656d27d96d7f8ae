import type { Workflow, WorkflowOptions } from "./types";

export { StepError } from "./step-error";
export type { Approval, MapOptions, StepOptions, Workflow, WorkflowOptions } from "./types";

/** Runs `body` as a workflow, and returns what it returns. After a failure or a kill, the next call goes on from there. */
export async function workflow<Result, Input = unknown>(
  name: string,
  body: (w: Workflow<Input>) => Result | Promise<Result>,
  options: WorkflowOptions<Input> = {},
): Promise<Result> {
  const { runWorkflow } = await import("./run");
  return runWorkflow(name, (w) => body(w as Workflow<Input>), options);
}
