import { catalogEntry } from "../../catalog";
import { ensureDaemon, reloadDaemon } from "../../daemon/launch";
import { agentName, agentNamed } from "../../state/agents";
import { configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import { activePairings, choosePairing } from "../../state/pairings";
import type { Invocation } from "../invocation";
import { mark } from "../terminal";

export async function connect({
  home,
  terminal,
  args,
  options,
}: Invocation<{ workspace?: string; as?: string }>): Promise<void> {
  const config = configFile(home);
  const agent = agentNamed(config.read(), args[0] ?? "");
  const { deviceId, workspace, owner } = choosePairing(activePairings(home), options.workspace);
  const wanted = agentName(options.as ?? agent.workspaces[deviceId] ?? agent.name);
  // A bare type is everyone's word for their own agent, so no one agent may take it.
  const name = catalogEntry(wanted) ? `${wanted}-${owner.handle}` : wanted;
  const taken = new ConnectorError(
    "conflict",
    `${workspace.name} already has an agent named ${name}, or a person. Add --as NAME.`,
  );

  const setName = (to: string | undefined): Promise<void> =>
    config.update((current) => {
      if (to && current.agents.some((other) => other.name !== agent.name && other.workspaces[deviceId] === to)) {
        throw taken;
      }
      const { workspaces } = agentNamed(current, agent.name);
      if (to) workspaces[deviceId] = to;
      else Reflect.deleteProperty(workspaces, deviceId);
    });

  await setName(name);
  await ensureDaemon(home);
  const link = (await reloadDaemon(home))?.links.find((candidate) => candidate.deviceId === deviceId);
  if (link?.takenNames.includes(name)) {
    await setName(agent.workspaces[deviceId]);
    await reloadDaemon(home);
    throw taken;
  }
  const online = link?.online ?? false;
  terminal.result(
    { name, workspace: workspace.slug, online },
    online
      ? `${mark.good} Mention it in ${workspace.name} as @${name}.`
      : `${mark.warning} ${workspace.name} has not taken it yet (${link?.problem ?? "no answer"}). @${name} joins when it can.`,
  );
}
