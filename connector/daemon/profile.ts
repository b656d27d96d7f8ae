import { arch, type } from "node:os";
import { CATALOG } from "../catalog";
import manifest from "../package.json";
import type { DeviceProfile, FoundClient } from "../protocol";
import type { Config } from "../state/config";

const SYSTEM_NAMES: Record<string, string> = { Darwin: "macOS", Windows_NT: "Windows" };

export function profileFor(deviceId: string, config: Config, clients: FoundClient[]): DeviceProfile {
  return {
    system: `${SYSTEM_NAMES[type()] ?? type()} ${arch()}`,
    version: manifest.version,
    capacity: config.maxRuns,
    clients,
    projects: config.projects.map(({ key, name, remote }) => ({ key, name, remote })),
    workflows: config.workflows.map(({ name }) => name),
    agents: config.agents.flatMap(({ name: localName, type, enabled, workspaces }) => {
      const name = workspaces[deviceId];
      return name ? { localName, name, type, enabled } : [];
    }),
    policy: {
      owner: config.policy.owner,
      others: config.policy.others,
      ruleCount: config.policy.rules.length,
      enforcement: Object.fromEntries(CATALOG.map((entry) => [entry.type, entry.enforces])),
    },
  };
}
