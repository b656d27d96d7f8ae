import { RunFailure } from "../drivers/failure";
import type { CatalogEntry } from "./entry";

export const acp: CatalogEntry = {
  type: "acp",
  title: "Any ACP agent",
  driver: async (launch, signal) => (await import("../drivers/acp/driver")).startAcp(launch, signal),
  program({ env, command: [command, ...args] = [] }) {
    if (command) return Promise.resolve({ command, args, env });
    const remedy = 'Create it with --type acp --command "...".';
    return Promise.reject(new RunFailure("agent_missing", "This agent has no command.", remedy));
  },
};
