import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { StartupError } from "../../startup-error";
import { describeError } from "../describe-error";
import { knownMigrations } from "../migrate";
import { Closing, FORMAT, Header, Heading, Signature } from "./format";

const BATCH_CHARS = 2_000_000;

/** Rows of one table, as the JSON text of an array. */
export type Batch = Heading & { rows: string };

async function* linesOf(file: string): AsyncGenerator<string> {
  // An error of either stream reaches the loop, through the last.
  const input = pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), () => undefined);
  try {
    yield* createInterface({ input });
  } finally {
    input.destroy();
  }
}

function unreadable(file: string, cause: unknown): StartupError {
  const why = cause instanceof Error && "path" in cause ? "cannot be read" : "is not a whole Muster backup";
  return new StartupError(`${file} ${why} (${describeError(cause)}). Nothing was restored.`, { cause });
}

async function firstLine(file: string): Promise<unknown> {
  for await (const line of linesOf(file)) return JSON.parse(line);
  return undefined;
}

/** Refuses what is no backup, and a backup that a newer version made. */
export async function readHeader(file: string): Promise<Header> {
  const first = await firstLine(file).catch((cause: unknown) => Promise.reject(unreadable(file, cause)));
  const version = Signature.safeParse(first).data?.version ?? 0;
  const header = Header.safeParse(first).data;
  const known = await knownMigrations();
  if (version > FORMAT.version || header?.migrations.some((name, index) => name !== known[index])) {
    throw new StartupError(`${file} was made by a newer version of Muster. Nothing was restored. Upgrade this one.`);
  }
  if (!header) throw unreadable(file, "it has no header");
  return header;
}

/** Ends without an error only if the file was whole. */
export async function* readBatches(file: string): AsyncGenerator<Batch> {
  let heading: Heading | undefined;
  let rows: string[] = [];
  let [chars, total] = [0, 0];
  let promised: number | undefined;
  try {
    for await (const line of linesOf(file)) {
      const isRow = line.startsWith("[");
      if (heading && rows.length > 0 && (!isRow || chars > BATCH_CHARS)) {
        yield { ...heading, rows: `[${rows.join()}]` };
        [total, rows, chars] = [total + rows.length, [], 0];
      }
      if (isRow) {
        rows.push(line);
        chars += line.length;
      } else {
        const mark: unknown = JSON.parse(line);
        heading = Heading.safeParse(mark).data;
        promised = Closing.safeParse(mark).data?.rows;
      }
    }
  } catch (cause) {
    throw unreadable(file, cause);
  }
  if (promised !== total) throw unreadable(file, "rows are missing");
}
