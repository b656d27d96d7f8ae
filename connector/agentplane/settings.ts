import * as z from "zod";
import { MutationMode } from "../protocol/agentplane";

const path = z.string().min(1);

/** What a device, a project or OpenClaw's configuration sets. */
export const AgentPlaneSettings = z
  .strictObject({
    agentplaneBin: path.describe("AgentPlane's program: a name on PATH, or a full path. Default: agentplane."),
    defaultRoot: path.describe("The repository of a tool call that names none. Default: the agent's folder."),
    allowedRoots: z
      .array(path)
      .describe("The only folders in which the tools work. Default: the agent's folder and defaultRoot."),
    mutationMode: MutationMode.describe("off, advise or enforce. Default: advise where .agentplane exists, else off."),
    injectPromptGuidance: z.boolean().describe("Whether advise and enforce add guidance to the prompt. Default: true."),
    commandTimeoutMs: z.int().min(1).max(86_400_000).describe("How long a tool's command may take. Default: 120000."),
  })
  .partial();
export type AgentPlaneSettings = z.infer<typeof AgentPlaneSettings>;

export const DEFAULTS = { agentplaneBin: "agentplane", injectPromptGuidance: true, commandTimeoutMs: 120_000 };
