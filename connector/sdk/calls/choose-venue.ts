import { ConnectorError } from "../../state/errors";
import { Home, RUN_VARIABLE } from "../../state/home";
import type { Placement } from "./types";
import type { Venue } from "./venue";

const venues = new Map<string, Promise<Venue>>();

/** One that could not be opened is tried again by the next call. */
function once(key: string, open: () => Promise<Venue>): Promise<Venue> {
  const opened =
    venues.get(key) ??
    open().catch((error: unknown) => {
      venues.delete(key);
      throw error;
    });
  venues.set(key, opened);
  return opened;
}

/** The token for a workspace's agents, if any. A run's children stay on its device, under its policy and its depth. */
export function workspaceToken(placement: Placement = {}): string | undefined {
  return (placement.token ?? process.env[RUN_VARIABLE]) ? undefined : process.env.MUSTER_TOKEN?.trim();
}

export async function venue(placement: Placement): Promise<Venue> {
  const [url, token] = [process.env.MUSTER_URL?.trim(), workspaceToken(placement)];
  if (token) {
    if (!url) throw new ConnectorError("usage", "MUSTER_TOKEN is set, so MUSTER_URL must say where its workspace is.");
    return once(`${url} ${token}`, async () => (await import("./workspace")).WorkspaceVenue.open(url, token));
  }
  const home = new Home();
  return once(home.root, async () => new (await import("./device")).DeviceVenue(home));
}
