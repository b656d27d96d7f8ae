import { reloadDaemon } from "../../daemon/launch";
import { unpairSelf } from "../../daemon/server-api";
import { messageOf } from "../../state/errors";
import { choosePairing, dropPairing, isActive, pairingsFile } from "../../state/pairings";
import type { Invocation } from "../invocation";
import { mark } from "../terminal";

export async function unpairDevice({ home, terminal, options }: Invocation<{ workspace?: string }>): Promise<void> {
  const pairing = choosePairing(pairingsFile(home).read().pairings, options.workspace);
  const { workspace, deviceId } = pairing;
  let problem: string | undefined;
  if (isActive(pairing)) {
    await terminal.confirm(`Unpair from ${workspace.name}? Its runs on this device end.`);
    await unpairSelf(pairing).catch((error: unknown) => (problem = messageOf(error)));
  }
  await dropPairing(home, deviceId, { keepNote: false });
  await reloadDaemon(home);
  terminal.result({ deviceId, workspace, serverTold: problem === undefined }, [
    `${mark.good} Unpaired from ${workspace.name}.`,
    ...(problem ? [`${mark.warning} The server was not told, so unpair it under Devices too. ${problem}`] : []),
  ]);
}
