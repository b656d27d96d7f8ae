import { DEVICE_NAMESPACE } from "@muster/connector/protocol";
import type { Namespace, Server } from "socket.io";
import type { Relay } from "../platform/redis";

/** Lets broadcasts reach the sockets of the other servers. */
export async function joinRelay(io: Server, { commands, subscriptions, prefix }: Relay): Promise<void> {
  const { RedisAdapter } = await import("@socket.io/redis-adapter");
  // The adapter does not await what it publishes, and a rejection that nobody handles would end the process.
  const publish = commands.publish.bind(commands);
  commands.publish = (channel, message): Promise<number> => publish(channel, message).catch(() => 0);
  const options = { key: prefix, requestsTimeout: 2000, publishOnSpecificResponseChannel: true };
  io.adapter(
    class extends RedisAdapter {
      constructor(namespace: Namespace) {
        super(namespace, commands, subscriptions, options);
      }

      /** Nor does socket.io catch this, when it waits for replies. Without Redis a server is alone. */
      override serverCount(): Promise<number> {
        return super.serverCount().catch(() => 1);
      }
    },
  );

  // Hints were lost meanwhile. A viewer that reconnects is checked again and reads what it missed; a device reconciles.
  const catchUp = (): void => {
    for (const viewer of io.of("/").sockets.values()) viewer.conn.close();
    io.of(DEVICE_NAMESPACE).local.emit("wake");
  };
  io.on("catch-up", catchUp);
  subscriptions.on("ready", catchUp);
  commands.on("ready", () => io.serverSideEmit("catch-up"));
}
