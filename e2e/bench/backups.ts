import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { openDatabase } from "../../server/platform/database";
import { SERVER_CLI, type TestServer } from "../fixtures/server";
import { whileStopped } from "./history";
import { residentMegabytesOf } from "./processes";
import { seedAgent, seedHistory } from "./seed";
import type { Row } from "./statistics";

const SAMPLE_MS = 50;

/** The time of a `muster` command, and the most memory that it, `others` and their children hold at once. */
async function weigh(name: string, env: Record<string, string>, args: string[], others: number[] = []): Promise<Row[]> {
  const start = performance.now();
  const command = execa(process.execPath, [SERVER_CLI, ...args], {
    env: { TMPDIR: tmpdir(), ...env },
    extendEnv: false,
  });
  let peak = 0;
  const sampling = setInterval(
    () => (peak = Math.max(peak, residentMegabytesOf([command.pid ?? NaN, ...others]))),
    SAMPLE_MS,
  );
  await command.finally(() => clearInterval(sampling));
  return [
    { name, unit: "s", muster: (performance.now() - start) / 1000 },
    { name: `${name}, peak memory`, unit: "MB", muster: peak },
  ];
}

/** A backup beside the running server, and its restore into a new database, at each of `sizes` messages. */
export async function backups(server: TestServer, sizes: number[]): Promise<Row[]> {
  const rows = [];
  for (const [index, size] of sizes.entries()) {
    const [label, copy] = [`${size.toLocaleString("en")} messages`, `copy${size}`];
    const databaseUrl = server.env.DATABASE_URL && new URL(copy, server.env.DATABASE_URL).href;
    await whileStopped(server, async (db) => {
      if (index === 0) await seedAgent(db);
      await seedHistory(db, sizes[index - 1] ?? 0, size);
      if (databaseUrl) await db.$executeRawUnsafe(`CREATE DATABASE ${copy}`);
    });
    const folder = await mkdtemp(join(tmpdir(), "backup-"));
    const [file, dataDir] = [join(folder, "muster.backup"), join(folder, "data")];
    rows.push(...(await weigh(`${label}: backup`, server.env, ["backup", file], [server.pid ?? NaN])));
    const target = { MUSTER_DATA_DIR: dataDir, ...(databaseUrl && { DATABASE_URL: databaseUrl }) };
    rows.push(...(await weigh(`${label}: restore`, target, ["restore", file])));
    const database = await openDatabase({ dataDir, databaseUrl });
    const restored = await database.db.message.count().finally(() => database.close());
    if (restored !== size) throw new Error(`${size} messages were backed up, and ${restored} restored.`);
  }
  return rows;
}
