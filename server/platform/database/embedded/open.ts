import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { packageRoot } from "../../package-root";
import { StartupError } from "../../startup-error";
import type { Backend } from "../backend";
import { createPool } from "../pool";
import { scheduleMaintenance } from "./maintenance";

/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_TMPDIR = 70;

const entry = import.meta.url.endsWith(".ts")
  ? { file: "server/platform/database/embedded/child.ts", execArgv: ["--import", "tsx"] }
  : { file: "dist/server/database-child.js", execArgv: [] };

/** Starts PGlite in a process of its own, since a query blocks the thread that runs it. */
export async function openEmbedded(dataDir: string): Promise<Backend> {
  const base = Buffer.byteLength(tmpdir()) <= LONGEST_TMPDIR ? tmpdir() : "/tmp";
  const socketDir = await mkdtemp(path.resolve(base, "muster-"));
  const child = fork(path.join(packageRoot, entry.file), [dataDir, socketDir], {
    cwd: packageRoot,
    // The database is the WebAssembly that such flags are meant for.
    execArgv: [...process.execArgv.filter((flag) => /^--(no-)?wasm-/.test(flag)), ...entry.execArgv],
    // glibc would keep what the compiler of that WebAssembly has long freed.
    env: { MALLOC_TRIM_THRESHOLD_: "131072", ...process.env },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });

  let complaint = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (complaint = (complaint + text).slice(-500)));
  // Not the child's own "close", which Node never emits after `disconnect()`.
  const ended = Promise.all([once(child, "exit"), child.stderr && once(child.stderr, "close")]).then(async () => {
    await rm(socketDir, { recursive: true, force: true });
    return child.signalCode
      ? `killed by ${child.signalCode}`
      : complaint.trim() || `exit code ${String(child.exitCode)}`;
  });

  const reason = await Promise.race([ended, once(child, "message").then(() => undefined)]);
  if (reason !== undefined) {
    throw new StartupError(
      `The embedded database in ${dataDir} did not start (${reason}). Check the folder's permissions and free space, or restore it from a backup.`,
    );
  }

  // Everything is spelled out, so that no PG* variable of the environment applies.
  const pool = createPool({ host: socketDir, port: 5432, user: "postgres", database: "postgres", ssl: false, max: 1 });
  const stopMaintenance = scheduleMaintenance(pool);
  let closing = false;
  return {
    pool,
    failed: new Promise((resolve) => {
      void ended.then((why) => {
        if (!closing) resolve(new Error(`The embedded database stopped (${why}). Start Muster again to recover it.`));
      });
    }),
    async close(): Promise<void> {
      closing = true;
      stopMaintenance();
      await pool.end();
      if (child.connected) child.disconnect();
      await ended;
    },
  };
}
