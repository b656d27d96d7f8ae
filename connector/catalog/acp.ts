import { RunFailure } from "../drivers/failure";
import type { CatalogEntry } from "./entry";

export const acp: CatalogEntry = {
  type: "acp",
  title: "Any ACP agent",
  driver: async (launch, signal) => (await import("../drivers/acp/driver")).startAcp(launch, signal),
  async program({ env, command: [command, ...args] = [] }) {
    if (command) return { command, args, env };
    throw new RunFailure("agent_missing", "This agent has no command.", 'Create it with --type acp --command "...".');
  },
};
