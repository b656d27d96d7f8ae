import { AgentName } from "./names";

/** It stands where an agent's name does in other runs, and names a folder. */
export const WorkflowName = AgentName;

/** Begins the local name of the stand-in agent for a workflow that is started from a workspace. */
export const WORKFLOW_PREFIX = "workflow:";

/** How many of a workflow's earlier attempts its page counts. */
export const MAX_RESUMED_RUNS = 100;

/** The prompt of a workflow's run: its name, then any input as JSON, indented so that Markdown shows it as code. */
export function workflowPrompt(name: string, input: unknown): string {
  return input === undefined ? name : `${name}\n\n    ${JSON.stringify(input)}`;
}

export function workflowInput(prompt: string): unknown {
  const [, json] = prompt.split("\n\n");
  return json === undefined ? undefined : JSON.parse(json);
}
