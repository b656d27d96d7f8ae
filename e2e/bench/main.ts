// Prints how fast events and mentions travel. The method is in docs/performance.md.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import useScratchFolder from "../../scripts/testing/scratch-folder";
import { createOwner } from "../fixtures/api";
import { startPostgres } from "../fixtures/postgres";
import { TestServer } from "../fixtures/server";
import { firstToken } from "./first-token";
import type { Row } from "./statistics";
import { streaming } from "./streaming";

const { values: options } = parseArgs({ options: { json: { type: "boolean" }, database: { type: "string" } } });
const databases = options.database ? [options.database] : ["embedded", "postgres"];

async function measure(database: string): Promise<Row[]> {
  const postgres = database === "postgres" ? await startPostgres() : undefined;
  const server = await TestServer.start(postgres && { DATABASE_URL: postgres.url });
  try {
    const owner = await createOwner(server.url);
    return [...(await streaming(owner)), ...(await firstToken(owner))];
  } finally {
    await server.stop();
    await postgres?.stop();
  }
}

const removeScratchFolder = await useScratchFolder();
const rows = [];
if (!options.json) console.log(`${cpus().length} × ${cpus()[0]?.model ?? "CPU"}, Node ${process.versions.node}`);
for (const database of databases) {
  const measured = await measure(database);
  rows.push(...measured.map((row) => ({ database, ...row })));
  if (options.json) continue;
  console.log(`\n${database}`);
  for (const { name, value, unit } of measured) {
    const figure = value.toLocaleString("en", { maximumSignificantDigits: 3 });
    console.log(`  ${name.padEnd(52)}${figure.padStart(9)} ${unit}`);
  }
}
if (options.json) console.log(JSON.stringify({ rows }, null, 2));
await removeScratchFolder();
