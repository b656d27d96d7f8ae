import { isAbsolute } from "node:path";
import { expandHome } from "../platform/paths";
import type { Routing } from "../policy/routing";
import type { MutationMode } from "../protocol/agentplane";
import { initialisedRoot, inMainCheckout } from "./places";
import { type AgentPlaneSettings, DEFAULTS } from "./settings";

/** AgentPlane as it holds for an agent that works in one folder. */
export interface Plane extends AgentPlaneSettings {
  agentplaneBin: string;
  mutationMode: MutationMode;
  injectPromptGuidance: boolean;
  commandTimeoutMs: number;
  folder: string;
  /** What `folder` stands for: the project, where that is its worktree, and else the same. */
  source: string;
}

/** Both paths are real. */
export function planeFor(settings: AgentPlaneSettings, folder: string, source = inMainCheckout(folder)): Plane {
  const mutationMode = settings.mutationMode ?? ([folder, source].some(initialisedRoot) ? "advise" : "off");
  const all = { ...DEFAULTS, ...settings };
  return { ...all, agentplaneBin: expandHome(all.agentplaneBin), mutationMode, folder, source };
}

/** What the policy needs in order to enforce. Undefined in the other modes. */
export function routingOf({ mutationMode, agentplaneBin: bin }: Plane): Routing | undefined {
  if (mutationMode !== "enforce") return undefined;
  return {
    programs: ["ap", "agentplane", ...(isUsableBin(bin) ? [bin] : [])],
    refusal:
      "Changes here must go through AgentPlane. Next: get the task's next action with agentplane_next_action " +
      `(\`${bin} task list\` finds the task, \`${bin} task new\` creates one), and run it as a command of its own.`,
  };
}

/** A relative path would name whatever a repository has put there. */
export function isUsableBin(bin: string): boolean {
  return isAbsolute(bin) || !/[\\/]/.test(bin);
}

export function guidanceOf({ mutationMode, injectPromptGuidance, agentplaneBin: bin }: Plane): string | undefined {
  if (mutationMode === "off" || !injectPromptGuidance) return undefined;
  const enforced = `Edits and other commands that may change something are blocked. Reads pass, and so does a command line with nothing but \`${bin}\` in it.`;
  return [
    "<agentplane>",
    "AgentPlane keeps this repository's tasks, and is the source of truth for them. For any change to the repository:",
    `1. Find the task (\`${bin} task list\`) or create it (\`${bin} task new\`), and read it with agentplane_task_brief.`,
    `2. Ask for the next action with agentplane_next_action (\`${bin} task next-action ID\`), and again after each step.`,
    `3. Resume through AgentPlane with agentplane_work_resume, or execute through it (\`${bin} task run ID\`).`,
    `4. Verify and finish through it (\`${bin} verify\`, \`${bin} finish\`) instead of committing directly.`,
    "Never edit .agentplane by hand, and keep no second list of its tasks. If something is amiss, use agentplane_doctor.",
    ...(mutationMode === "enforce" ? [enforced] : []),
    "</agentplane>",
  ].join("\n");
}
