// The embedded database's process. It sends one message when it is ready, and explains a failure on stderr.
import { rmSync } from "node:fs";
import path from "node:path";
import { shrinkWhenIdle } from "../../../../connector/platform/idle-memory";
import { describeError } from "../describe-error";
import { lockFile } from "../file-lock";
import { openEngine } from "./engine";
import { serve } from "./socket";

const [dataDir, socketDir] = process.argv.slice(2);
if (!dataDir || !socketDir) throw new Error("This process is started by the Muster server.");

function fail(cause: unknown): never {
  process.stderr.write(describeError(cause));
  process.exit(1);
}

// A terminal or a service manager signals the whole group. The server has last writes to make, so only its end counts.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);
process.on("uncaughtException", fail);
process.on("exit", () => rmSync(socketDir, { recursive: true, force: true }));

// Start-up may be abandoned at any point; a running database gets its closing checkpoint.
let stop = (): void => process.exit(0);
process.on("disconnect", () => stop());
if (!process.connected) stop();

// The server holds the folder's lock, so this waits only for the database of a killed server to finish closing.
await lockFile(path.join(dataDir, "database.lock"));
const engine = await openEngine(path.join(dataDir, "database"), fail);
const stopServing = await serve(engine, path.join(socketDir, ".s.PGSQL.5432"));
stop = (): void => {
  stopServing();
  engine.close().then(() => process.exit(0), fail);
};
shrinkWhenIdle();
// If the server has gone meanwhile, "disconnect" follows.
process.send?.("ready", () => undefined);
