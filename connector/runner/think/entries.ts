import { catalogEntry } from "../../catalog";
import type { CatalogEntry } from "../../catalog/entry";
import { model } from "../../catalog/model";
import { openclaw } from "../../catalog/openclaw";
import { LLM_TASK, llmTaskGateway } from "../../catalog/openclaw-gateway";
import { RunFailure } from "../../drivers/failure";
import type { RunOptions } from "../../protocol";

/** Whether a `think` of this type is a request over HTTP, and starts no program. */
export function isBareCall(type: string | undefined): boolean {
  return type === model.type || type === LLM_TASK;
}

/** Whether every tool of this type can be denied. */
export function canThink(type: string): boolean {
  return catalogEntry(type)?.enforces.asks !== "nothing";
}

function llmTask(options: RunOptions): CatalogEntry {
  return {
    ...openclaw,
    bin: undefined,
    program: ({ env }) => ({ command: "", args: [], env }),
    async driver({ program }) {
      const gateway = await llmTaskGateway(program.env);
      if (gateway) return (await import("./llm-task")).startLlmTask(gateway, options);
      throw new RunFailure("agent_missing", "OpenClaw's llm-task is off.", "Run: agent-connector workflows setup");
    },
  };
}

/** How a type answers a `think`. An agent's program starts as ever, and the policy denies its tools. */
export function thinkingEntry(type: string, options: RunOptions): CatalogEntry | undefined {
  if (type === LLM_TASK) return llmTask(options);
  if (type === model.type) {
    return { ...model, driver: async (launch) => (await import("./model")).startThinking(launch, options) };
  }
  if (canThink(type)) return catalogEntry(type);
  throw new RunFailure("policy", `The tools of a ${type} agent cannot be denied.`, "Think with another agent.");
}
