// Prints how fast events and mentions travel, how reading fares as history grows, and what a script's calls cost.
// The method is in docs/performance.md.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import * as z from "zod";
import useScratchFolder from "../../scripts/testing/scratch-folder";
import { type Account, createOwner } from "../fixtures/api";
import { startPostgres } from "../fixtures/postgres";
import { TestServer } from "../fixtures/server";
import { calls } from "./calls";
import { firstToken } from "./first-token";
import { history } from "./history";
import type { Row } from "./statistics";
import { streaming } from "./streaming";

type Section = (server: TestServer, owner: Account) => Promise<Row[]>;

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
    section: z.enum(["live", "history", "calls"]).optional(),
    messages: z.coerce.number().int().min(2000).default(1_000_000),
  })
  .parse(values);

const SECTIONS = {
  live: async (_server, owner) => [...(await streaming(owner)), ...(await firstToken(owner))],
  history: (server, owner) => history(server, owner, [1000, options.messages]),
} satisfies Record<string, Section>;
const isWanted = (name: string): boolean => (options.section ?? name) === name;
const sections = Object.entries(SECTIONS).flatMap(([name, section]) => (isWanted(name) ? section : []));
const databases = sections.length === 0 ? [] : options.database ? [options.database] : ["embedded", "postgres"];

async function measure(database: string, section: Section): Promise<Row[]> {
  const postgres = database === "postgres" ? await startPostgres() : undefined;
  const server = await TestServer.start(postgres && { DATABASE_URL: postgres.url });
  try {
    return await section(server, await createOwner(server.url));
  } finally {
    await server.stop();
    await postgres?.stop();
  }
}

function print({ name, value, unit }: Row): void {
  const figure = value.toLocaleString("en", { maximumSignificantDigits: 3 });
  console.log(`  ${name.padEnd(62)}${figure.padStart(9)} ${unit}`);
}

const removeScratchFolder = await useScratchFolder();
const rows = [];
if (!options.json) console.log(`${cpus().length} × ${cpus()[0]?.model ?? "CPU"}, Node ${process.versions.node}`);
for (const database of databases) {
  if (!options.json) console.log(`\n${database}`);
  for (const section of sections) {
    const measured = await measure(database, section);
    rows.push(...measured.map((row) => ({ database, ...row })));
    if (!options.json) measured.forEach(print);
  }
}
if (isWanted("calls")) {
  if (!options.json) console.log("\nno server");
  const measured = await calls();
  rows.push(...measured);
  if (!options.json) measured.forEach(print);
}
if (options.json) console.log(JSON.stringify({ rows }, null, 2));
await removeScratchFolder();
