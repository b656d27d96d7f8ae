import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { DurableFS } from "./durable-fs";
import { syncPath, syncTree } from "./sync";

const SETTINGS = [
  "fsync=on",
  // PGlite's fdatasync does nothing, and cannot be hooked.
  "wal_sync_method=fsync",
  // Only what ends Postgres is logged, so no statement's text can pass for such a line.
  "log_min_messages=fatal",
  "log_min_error_statement=panic",
];

/** Opens the database in `folder`, creating it if there is none. `onFatal` must end the process. */
export async function openEngine(folder: string, onFatal: (reason: string) => never): Promise<PGlite> {
  if (!existsSync(folder)) await initialise(folder);
  // PGlite would write a new database over the remains.
  if (!existsSync(path.join(folder, "PG_VERSION"))) onFatal(`${folder} has no PG_VERSION file`);
  return PGlite.create({
    fs: new DurableFS(folder),
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
      ...SETTINGS.flatMap((setting) => ["-c", setting]),
    ],
    // PGlite carries on after Postgres has given up, say over a failed write. Only recovery from the log is safe then.
    onStderr: (line) => {
      const reason = /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
      return reason === undefined ? false : onFatal(reason);
    },
  });
}

/** The folder gets its name only when it is whole and on disk, so an interrupted first start leaves nothing behind. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  const engine = await PGlite.create(draft);
  await engine.close();
  syncTree(draft);
  renameSync(draft, folder);
  const dataDir = path.dirname(folder);
  syncPath(dataDir);
}
