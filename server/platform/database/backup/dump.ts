import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import type { Pool, PoolClient } from "pg";
import { syncPath } from "../embedded/sync";
import { appliedMigrations } from "../migrate";
import { FORMAT, type Header, type Heading, LEFT_OUT } from "./format";
import { inTransaction, listTables, quote, type Table } from "./tables";

const FETCH_BYTES = 32_000_000;
const FETCH_ROWS = 2000;
const AS_TEXT = { getTypeParser: () => String };

/** JSON leaves Unicode's line separators bare, and newer versions of Node's readline end a line at them. */
function line(value: unknown): string {
  return `${JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}

/** So that a fetch fits in memory even if every row in it is the table's widest. */
async function rowsPerFetch(client: PoolClient, { name, columns }: Table): Promise<number> {
  const sizes = columns
    .filter(({ type }) => type === "text" || type === "bytea")
    .map((column) => `coalesce(octet_length(${quote(column.name)}), 0)`);
  const { rows } = await client.query<{ widest: number | null }>(
    `SELECT max(${["1", ...sizes].join(" + ")}) AS widest FROM ${quote(name)}`,
  );
  return Math.min(FETCH_ROWS, Math.ceil(FETCH_BYTES / (rows[0]?.widest ?? 1)));
}

async function* contents(client: PoolClient): AsyncGenerator<string> {
  const migrations = await appliedMigrations(client);
  yield line({ ...FORMAT, takenAt: new Date().toISOString(), migrations } satisfies Header);
  let total = 0;
  for (const table of await listTables(client)) {
    if (LEFT_OUT.includes(table.name)) continue;
    const columns = table.columns.map(({ name }) => name);
    yield line({ table: table.name, columns } satisfies Heading);
    const text = `FETCH ${await rowsPerFetch(client, table)} FROM dump`;
    await client.query(
      `DECLARE dump NO SCROLL CURSOR FOR SELECT ${columns.map(quote).join()} FROM ${quote(table.name)}`,
    );
    for (;;) {
      const { rows } = await client.query({ text, rowMode: "array", types: AS_TEXT });
      if (rows.length === 0) break;
      total += rows.length;
      yield rows.map(line).join("");
    }
    await client.query("CLOSE dump");
  }
  yield line({ rows: total });
}

/** The file gets its name only when it is whole and on disk. */
export async function writeWhole(file: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${file}.${randomUUID()}.partial`;
  try {
    await write(draft);
    syncPath(draft);
    await rename(draft, file);
    syncPath(dirname(file));
  } finally {
    await rm(draft, { force: true });
  }
}

/** Writes the data as it is at one moment. The embedded database answers nobody else meanwhile. */
export function dumpTo(pool: Pool, file: string, signal?: AbortSignal): Promise<void> {
  return writeWhole(file, (draft) =>
    inTransaction(pool, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", (client) =>
      pipeline(
        contents(client),
        createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 2 ** 20 }),
        createWriteStream(draft, { mode: 0o600 }),
        { signal },
      ),
    ),
  );
}
