import type { AUTOPILOT_CALLS, CallHandlers, CHANGE_CALLS, SERVER_CALLS } from "../protocol";
import { agentNamed, agentType, createAgent, isUnused, removeAgent, setAgentEnabled } from "../state/agents";
import { configFile } from "../state/config";
import { ConnectorError } from "../state/errors";
import { Grants } from "../state/grants";
import type { Home } from "../state/home";
import { policyCalls } from "./approvals";

/** What the device's owner can do from the browser. The server names things; it supplies no path and no command. */
export function remoteControl(
  home: Home,
  deviceId: string,
  reload: () => Promise<void>,
): Omit<CallHandlers<typeof SERVER_CALLS>, keyof typeof AUTOPILOT_CALLS | keyof typeof CHANGE_CALLS> {
  function checkConnected(localName: string): void {
    if (deviceId in agentNamed(configFile(home).read(), localName).workspaces) return;
    throw new ConnectorError("not_found", "That agent is no longer connected to this workspace.");
  }
  return {
    ...policyCalls(home, deviceId),

    async addAgent({ name, type, projectKey }) {
      if (agentType(type).takesCommand) {
        throw new ConnectorError("usage", `An agent of type ${type} is added on the device: agent-connector create`);
      }
      const { agents, projects } = configFile(home).read();
      const project = projects.find(({ key }) => key === projectKey);
      if (projectKey && !project) throw new ConnectorError("not_found", "The device no longer has that project.");
      // Another workspace's agent may have the name on this device.
      const localName = agents.some((agent) => agent.name === name)
        ? `${name.slice(0, 55)}-${deviceId.slice(0, 8)}`
        : name;
      await createAgent(home, { name: localName, type, cwd: project?.path, workspaces: { [deviceId]: name } });
      await reload();
      return null;
    },

    async removeAgent({ localName }) {
      checkConnected(localName);
      await new Grants(home).revoke((grant) => grant.agent === localName && grant.deviceId === deviceId);
      const isLeftOver = await configFile(home).update((config) => {
        const agent = agentNamed(config, localName);
        Reflect.deleteProperty(agent.workspaces, deviceId);
        return isUnused(home, config, agent);
      });
      if (isLeftOver) await removeAgent(home, localName);
      await reload();
      return null;
    },

    async setAgentEnabled({ localName, enabled }) {
      checkConnected(localName);
      await setAgentEnabled(home, localName, enabled);
      await reload();
      return null;
    },
  };
}
