import { DeviceHandshake, type Dismissal, PROTOCOL_VERSION } from "@muster/connector/protocol";
import type { Socket } from "socket.io";
import { devicesBySecretHash } from "../auth/actors";
import { UNPAIRED } from "../features/devices/unpairing";
import { Batcher } from "../platform/batcher";
import type { DeviceActor, Services } from "../platform/context";
import { hashSecret } from "../platform/secrets";
import type { Admission } from "./admission";

const MAX_BATCH = 500;

const UNKNOWN: Dismissal = {
  reason: "unknown",
  message: "The server does not know this device. If its data was replaced for good, pair the device again.",
};

function wrongVersion(protocol = 0): Dismissal {
  const message =
    protocol > PROTOCOL_VERSION
      ? "This connector is newer than the server. Update the server, or go back to its connector: agent-connector update"
      : "This connector is too old for the server. Run: agent-connector update";
  return { reason: "version", message };
}

/** After a restart all devices come at once, and are looked up together. */
export function admitDevices(services: Services): (socket: Socket) => Promise<Admission<DeviceActor>> {
  const lookUp = new Batcher<string, DeviceActor>({
    keyOf: (secretHash) => secretHash,
    fullAt: MAX_BATCH,
    work: (hashes) => devicesBySecretHash(services, hashes),
  });
  return async (socket) => {
    const handshake = DeviceHandshake.safeParse(socket.handshake.auth).data;
    if (handshake?.protocol !== PROTOCOL_VERSION) return { refusal: wrongVersion(handshake?.protocol) };
    const secretHash = hashSecret(handshake.credential);
    const actor = await lookUp.add(secretHash);
    if (actor) return { actor };
    // A device forgets its credential when told that it is unpaired, so a server on the wrong data must not say that.
    return { refusal: (await services.db.device.count({ where: { secretHash } })) ? UNPAIRED : UNKNOWN };
  };
}
