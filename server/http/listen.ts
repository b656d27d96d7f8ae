import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Config } from "../platform/config";
import { StartupError } from "../platform/startup-error";

/** After a restart every device calls at once, and one that the system turns away waits seconds to try again. */
const BACKLOG = 4096;

function explain(code: string | undefined, { host, port }: Config): string {
  switch (code) {
    case "EADDRINUSE":
      return `Port ${port} is taken. Stop what is using it, or choose another: PORT=${port + 1} npm start`;
    case "EACCES":
      return `This user may not listen on port ${port}. Set PORT to 1024 or higher.`;
    default:
      return `Cannot listen on ${host} (${code ?? "unknown error"}). Set HOST to an address of this machine.`;
  }
}

const REACHED_AS_LOCALHOST = ["127.0.0.1", "0.0.0.0", "::"];

/** Returns the address to open on this machine. The system picks the port when the setting is 0. */
export async function listen(http: Server, config: Config): Promise<string> {
  await once(http.listen(config.port, config.host, BACKLOG), "listening").catch((cause: unknown) => {
    throw new StartupError(explain((cause as NodeJS.ErrnoException).code, config), { cause });
  });
  const { address, family, port } = http.address() as AddressInfo;
  if (REACHED_AS_LOCALHOST.includes(address)) return `http://localhost:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}
