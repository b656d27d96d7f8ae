import * as z from "zod";

export const MUTATION_MODES = ["off", "advise", "enforce"] as const;
export const MutationMode = z.enum(MUTATION_MODES);
export type MutationMode = z.infer<typeof MutationMode>;

export const MODE_SUMMARIES: Record<MutationMode, string> = {
  off: "Agents only get AgentPlane's tools.",
  advise: "Changes should go through AgentPlane. Nothing is blocked.",
  enforce: "Changes that do not go through AgentPlane are blocked.",
};

export const AGENTPLANE_TOOL_NAMES = [
  "agentplane_doctor",
  "agentplane_task_brief",
  "agentplane_next_action",
  "agentplane_work_resume",
] as const;
export type AgentPlaneToolName = (typeof AGENTPLANE_TOOL_NAMES)[number];

/** A run's mode, with the id of a task that its agent has turned to, or the title of a call that was blocked. */
export const AgentPlaneNote = z.object({
  mode: MutationMode,
  task: z.string().optional(),
  blocked: z.string().optional(),
});
export type AgentPlaneNote = z.infer<typeof AgentPlaneNote>;
