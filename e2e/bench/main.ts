// Measures Muster beside its fastest peer, then how reading fares as history grows and what a script's calls cost.
// The method is in docs/performance.md.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import * as z from "zod";
import useScratchFolder from "../../scripts/testing/scratch-folder";
import type { Account } from "../fixtures/api";
import type { TestServer } from "../fixtures/server";
import { backups } from "./backups";
import { inBrowser } from "./browser";
import { calls } from "./calls";
import { crowd } from "./crowd";
import { onDevice, pairedWorkflow } from "./device";
import { firstToken } from "./first-token";
import { Hapi } from "./hapi";
import { history, latestOnPeer } from "./history";
import { sideBySide } from "./side-by-side";
import type { Row } from "./statistics";
import { turns } from "./turns";
import { weight } from "./weight";
import { withServer } from "./with-server";

type Section = (server: TestServer, owner: Account, hapi: Hapi, databasePid?: number) => Promise<Row[]>;

const { values } = parseArgs({
  options: {
    json: { type: "boolean" },
    database: { type: "string" },
    section: { type: "string" },
    messages: { type: "string" },
  },
});
const options = z
  .object({
    json: z.boolean().optional(),
    database: z.enum(["embedded", "postgres"]).optional(),
    section: z
      .enum(["live", "crowd", "turns", "weight", "history", "steps", "backups", "browser", "calls", "device"])
      .optional(),
    messages: z.coerce.number().multipleOf(1000).min(20_000).default(1_000_000),
  })
  .parse(values);

/** The section gets a server and a peer of its own. */
function besidePeer(section: Section): (database: string) => Promise<Row[]> {
  return (database) =>
    withServer(database, async (server, owner, databasePid) => {
      const hapi = await Hapi.start();
      return section(server, owner, hapi, databasePid).finally(() => hapi.stop());
    });
}

const tenth = options.messages / 10;
const SECTIONS = {
  live: besidePeer(async (server, owner, ...rest) => [
    ...(await sideBySide(server, owner, ...rest)),
    ...(await firstToken(owner)),
  ]),
  crowd: (database: string): Promise<Row[]> => (database === "postgres" ? crowd() : Promise.resolve([])),
  turns,
  weight: besidePeer(weight),
  history: besidePeer(async (server, owner, hapi) =>
    history(server, owner, [1000, tenth, options.messages], await latestOnPeer(hapi)),
  ),
  steps: pairedWorkflow,
  backups: (database: string): Promise<Row[]> => withServer(database, (server) => backups(server, [tenth / 10, tenth])),
  // One database is enough, since the work is the browser's.
  browser: async (database: string): Promise<Row[]> =>
    database === (options.database ?? "postgres") ? withServer(database, inBrowser) : [],
};
const isWanted = (name: string): boolean => (options.section ?? name) === name;
const sections = Object.entries(SECTIONS).flatMap(([name, section]) => (isWanted(name) ? section : []));
const databases = sections.length === 0 ? [] : options.database ? [options.database] : ["embedded", "postgres"];

function print({ name, unit, muster, spread, peer, peerSpread, ratio, target, met }: Row): void {
  const round = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  const figure = (value: number, range?: number[]): string =>
    `${round(value)} ${unit}${range && range[0] !== range[1] ? ` (${range.map(round).join("–")})` : ""}`;
  const versus =
    peer === undefined || ratio === undefined ? [] : [`HAPI ${figure(peer, peerSpread)}`, `${round(ratio)}×`];
  const verdict = target === undefined ? [] : [`${met ? "meets" : "misses"} ${target}`];
  console.log(`  ${name.padEnd(68)} ${[figure(muster, spread), ...versus, ...verdict].join(" · ")}`);
}

const removeScratchFolder = await useScratchFolder();
const rows = [];
if (!options.json) console.log(`${cpus().length} × ${cpus()[0]?.model ?? "CPU"}, Node ${process.versions.node}`);
for (const database of databases) {
  if (!options.json) console.log(`\n${database}`);
  for (const section of sections) {
    const measured = await section(database);
    rows.push(...measured.map((row) => ({ database, ...row })));
    if (!options.json) measured.forEach(print);
  }
}
for (const [name, section] of Object.entries({ calls, device: onDevice })) {
  if (!isWanted(name)) continue;
  if (!options.json) console.log(`\n${name}, with no server`);
  const measured = await section();
  rows.push(...measured);
  if (!options.json) measured.forEach(print);
}
const ABSENT = { database: null, peer: null, ratio: null, target: null, met: null };
if (options.json) console.log(JSON.stringify({ rows: rows.map((row) => ({ ...ABSENT, ...row })) }, null, 2));
await removeScratchFolder();
