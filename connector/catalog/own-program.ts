import { RunFailure } from "../drivers/failure";
import type { Program } from "../drivers/session";
import type { CatalogEntry, LaunchSettings } from "./entry";

function program({ env, command: [command, ...own] = [], args = [] }: LaunchSettings): Program {
  if (command) return { command, args: [...own, ...args], env };
  throw new RunFailure("agent_missing", "This agent has no command.", 'Create it again with --command "...".');
}

const OWN_PROGRAM = {
  takesCommand: true,
  settings: [],
  loginHint: "Log in as the program itself says, and give it its variables with `agent-connector env`.",
  // Nothing: which variables are the program's own is unknown.
  inherits: /(?!)/,
  program,
} as const;

export const acp: CatalogEntry = {
  ...OWN_PROGRAM,
  type: "acp",
  title: "Any ACP agent",
  description: "Any program that speaks the Agent Client Protocol on stdio.",
  missesNotes: true,
  enforces: { asks: "most", unasked: "Whatever the program chooses not to ask for." },
  driver: async (launch, signal) => (await import("../drivers/acp/driver")).startAcp(launch, signal),
};

export const anyCommand: CatalogEntry = {
  ...OWN_PROGRAM,
  type: "command",
  title: "Any command",
  description: "Any program that reads a prompt on stdin and writes its answer to stdout.",
  enforces: { asks: "nothing", unasked: "Everything that the program does.", isOwnCommand: true },
  driver: async (launch) => (await import("../drivers/command")).startCommand(launch),
};
