import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join, parse } from "node:path";
import type { Pool } from "pg";
import { StartupError } from "../../startup-error";
import { describeError } from "../describe-error";
import { appliedMigrations, migrationStatus } from "../migrate";
import { dumpTo } from "./dump";

const KEPT = 3;

function fileOf(dataDir: string, series: string, label: string): string {
  return join(dataDir, "backups", `${series}-${label}.backup`);
}

/** Only a success makes older ones of its series give way. */
async function addToSeries(pool: Pool, dataDir: string, series: string, label: string): Promise<void> {
  const { dir: folder, base: name } = parse(fileOf(dataDir, series, label));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const earlier = (await readdir(folder)).filter((file) => file.startsWith(`${series}-`));
  await dumpTo(pool, join(folder, name));
  const whole = earlier.filter((file) => file.endsWith(".backup") && file !== name).sort();
  const surplus = [...whole.slice(0, 1 - KEPT), ...earlier.filter((file) => file.endsWith(".partial"))];
  for (const file of surplus) await rm(join(folder, file), { force: true });
}

export async function backUpDaily(pool: Pool, dataDir: string): Promise<void> {
  const today = new Date().toISOString().slice(0, 10);
  if (!existsSync(fileOf(dataDir, "daily", today))) await addToSeries(pool, dataDir, "daily", today);
}

export async function backUpBeforeMigration(pool: Pool, dataDir: string): Promise<void> {
  const { applied, pending } = await migrationStatus(pool);
  if (applied === 0 || pending === 0) return;
  const latest = (await appliedMigrations(pool)).at(-1) ?? "";
  await addToSeries(pool, dataDir, "before-upgrade", latest).catch((cause: unknown) => {
    throw new StartupError(
      `The backup that comes before an upgrade failed (${describeError(cause)}), so the data is unchanged. Make room in ${dataDir}.`,
      { cause },
    );
  });
}
