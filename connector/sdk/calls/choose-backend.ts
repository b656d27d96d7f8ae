import { ConnectorError } from "../../state/errors";
import { Home, RUN_VARIABLE } from "../../state/home";
import type { Backend } from "./backend";
import type { Placement } from "./types";

const backends = new Map<string, Promise<Backend>>();

/** One that could not be opened is tried again by the next call. */
function once(key: string, open: () => Promise<Backend>): Promise<Backend> {
  const opened =
    backends.get(key) ??
    open().catch((error: unknown) => {
      backends.delete(key);
      throw error;
    });
  backends.set(key, opened);
  return opened;
}

/** The token for a workspace's agents, if any. A run's children stay on its device, under its policy and its depth. */
export function workspaceToken(placement: Placement = {}): string | undefined {
  return (placement.token ?? process.env[RUN_VARIABLE]) ? undefined : process.env.MUSTER_TOKEN?.trim();
}

export async function chooseBackend(placement: Placement): Promise<Backend> {
  const url = process.env.MUSTER_URL?.trim();
  const token = workspaceToken(placement);
  if (token) {
    if (!url) throw new ConnectorError("usage", "MUSTER_TOKEN is set, so MUSTER_URL must say where its workspace is.");
    return once(`${url} ${token}`, async () => (await import("./workspace")).WorkspaceBackend.open(url, token));
  }
  const home = new Home();
  return once(home.root, async () => new (await import("./device")).DeviceBackend(home));
}
