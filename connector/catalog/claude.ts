import type { CatalogEntry } from "./entry";

const ARGS = [
  "--permission-mode=default",
  // An ask rule outranks every allow rule of the person and the repository, and leaves their deny rules in force.
  `--settings=${JSON.stringify({ permissions: { ask: ["*"] } })}`,
  // Unless named, these two are left out, and every search is a shell command that needs an approval.
  "--allowedTools=Glob,Grep",
  // Nothing may go on, or wake the agent, after its turn: there would be no run to show it or to ask in.
  "--disallowedTools=Monitor,ScheduleWakeup,Workflow",
];

const ENV = {
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  CLAUDE_CODE_DISABLE_CRON: "1",
  // These two select TodoWrite, which gives the whole plan in each call.
  CLAUDE_CODE_ENABLE_TODO_TOOLS: "1",
  CLAUDE_CODE_ENABLE_TASKS: "0",
};

export const claude: CatalogEntry = {
  type: "claude",
  title: "Claude Code",
  bin: "claude",
  driver: async (launch, signal) => (await import("../drivers/claude/driver")).startClaude(launch, signal),
  program: ({ env }) => Promise.resolve({ command: "claude", args: ARGS, env: { ...env, ...ENV } }),
};
