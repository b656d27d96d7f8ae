import * as z from "zod";
import { Pairing } from "../protocol";
import { configFile, FormatVersion } from "./config";
import { ConnectorError } from "./errors";
import type { Home } from "./home";
import { JsonFile } from "./json-file";

const StoredPairing = Pairing.extend({
  server: z.url(),
  deviceId: z.uuid(),
  /** Null once the workspace has unpaired this device; the entry stays so that `status` can say so. */
  credential: z.string().nullable(),
});
export type StoredPairing = z.infer<typeof StoredPairing>;
export type ActivePairing = StoredPairing & { credential: string };

const Pairings = z.strictObject({ version: FormatVersion, pairings: z.array(StoredPairing).default([]) });

export function pairingsFile(home: Home): JsonFile<typeof Pairings> {
  return new JsonFile(home.file("credentials.json"), Pairings);
}

export function isActive(pairing: StoredPairing): pairing is ActivePairing {
  return pairing.credential !== null;
}

export function activePairings(home: Home): ActivePairing[] {
  return pairingsFile(home).read().pairings.filter(isActive);
}

function fullName({ server, workspace }: StoredPairing): string {
  return `${new URL(server).host}/${workspace.slug}`;
}

/** The pairing that `workspace` names, by slug or as HOST/SLUG. With no name, the only one. */
export function choosePairing<Choice extends StoredPairing>(pairings: Choice[], workspace?: string): Choice {
  const wanted = workspace?.trim().toLowerCase();
  const matches = pairings.filter((p) => wanted === undefined || wanted === p.workspace.slug || wanted === fullName(p));
  const [match, second] = matches;
  if (match && !second) return match;
  if (pairings.length === 0) {
    throw new ConnectorError("not_found", "This device is not paired. In Muster, open Devices → Connect a device.");
  }
  const problem = match ? "Say which workspace with --workspace" : `This device is not paired with ${wanted ?? ""}`;
  throw new ConnectorError("usage", `${problem}. It is paired with: ${pairings.map(fullName).join(", ")}`);
}

/** Forgets the credential and the agents' connections. With `keepNote`, `status` goes on saying that it was unpaired. */
export async function dropPairing(home: Home, deviceId: string, { keepNote }: { keepNote: boolean }): Promise<void> {
  await pairingsFile(home).update((file) => {
    file.pairings = file.pairings.flatMap((pairing) => {
      if (pairing.deviceId !== deviceId) return pairing;
      return keepNote ? { ...pairing, credential: null } : [];
    });
  });
  await configFile(home).update(({ agents }) => {
    for (const agent of agents) Reflect.deleteProperty(agent.workspaces, deviceId);
  });
}
