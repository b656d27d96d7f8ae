import { spawn, execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { freshDataDir } from "../../../../e2e/fixtures/data-dir";
import { packageRoot } from "../../package-root";
import { openDatabase } from "../index";

/** Commits row after row and prints each. SIGINT makes it commit one more and close. */
const WRITER = `
  import { openDatabase } from "./server/platform/database/index.ts";
  let interrupted = false;
  process.on("SIGINT", () => (interrupted = true));
  const { db, close } = await openDatabase({ dataDir: process.argv[1] });
  const write = async (slug) => console.log((await db.workspace.create({ data: { slug, name: slug } })).slug);
  while (!interrupted) await write(crypto.randomUUID());
  await write("last words");
  await close();`;

function startWriter(dataDir: string) {
  const args = ["--import", "tsx", "--input-type=module", "--eval", WRITER, dataDir];
  const server = spawn(process.execPath, args, {
    cwd: packageRoot,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const committed: string[] = [];
  createInterface(server.stdout).on("line", (slug) => committed.push(slug));
  onTestFinished(() => void server.kill("SIGKILL"));
  return { pid: server.pid!, committed, closed: once(server, "close") };
}

async function open(dataDir: string) {
  const database = await openDatabase({ dataDir });
  onTestFinished(() => database.close());
  return database;
}

/** The id and command line of the database process that this test started on `dataDir`. */
function databaseProcess(dataDir: string) {
  const lines = execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8" }).split("\n");
  return lines.find((line) => line.includes(`child.ts ${dataDir} `))!;
}

const storedSlugs = async (dataDir: string) =>
  (await (await open(dataDir)).db.workspace.findMany()).map((row) => row.slug);

test.each([
  ["the server", 1],
  ["the server and its database", -1],
])("kill -9 of %s loses no commit, and the next start works", async (_, sign) => {
  const dataDir = await freshDataDir();
  const writer = startWriter(dataDir);
  await expect.poll(() => writer.committed.length).toBeGreaterThan(100);
  await expect(openDatabase({ dataDir })).rejects.toThrow("Another Muster server");
  process.kill(sign * writer.pid, "SIGKILL");
  await writer.closed;
  expect(await storedSlugs(dataDir)).toEqual(expect.arrayContaining(writer.committed));
});

test("Ctrl-C leaves the database up for the server's last writes", async () => {
  const dataDir = await freshDataDir();
  const writer = startWriter(dataDir);
  await expect.poll(() => writer.committed.length).toBeGreaterThan(0);
  process.kill(-writer.pid, "SIGINT");
  expect(await writer.closed).toEqual([0, null]);
  expect(await storedSlugs(dataDir)).toContain("last words");
});

test("kill -9 while the database is first written leaves a usable folder", async () => {
  const dataDir = mkdtempSync(path.join(tmpdir(), "data-"));
  const writer = startWriter(dataDir);
  await vi.waitUntil(() => existsSync(path.join(dataDir, "database.new/PG_VERSION")), { interval: 1, timeout: 60_000 });
  process.kill(-writer.pid, "SIGKILL");
  await writer.closed;
  expect(await storedSlugs(dataDir)).toEqual([]);
});

test("the death of the database process is reported", async () => {
  const dataDir = await freshDataDir();
  const { db, failed } = await open(dataDir);
  process.kill(Number.parseInt(databaseProcess(dataDir)), "SIGKILL");
  expect((await failed).message).toContain("killed by SIGKILL");
  await expect(db.user.count()).rejects.toThrow();
});

test("a damaged database is refused with the reason", async () => {
  const dataDir = await freshDataDir();
  writeFileSync(path.join(dataDir, "database/PG_VERSION"), "9\n");
  await expect(openDatabase({ dataDir })).rejects.toThrow(/did not start \(database files are incompatible/);
});

test("the socket lies in a private folder, also when TMPDIR is too long for one", async () => {
  const dataDir = await freshDataDir();
  const long = path.join(tmpdir(), "x".repeat(120));
  mkdirSync(long);
  vi.stubEnv("TMPDIR", long);
  onTestFinished(() => void vi.unstubAllEnvs());

  const database = await open(dataDir);
  const socketDir = databaseProcess(dataDir).split(`${dataDir} `)[1]!;
  expect(statSync(socketDir).mode & 0o777).toBe(0o700);
  await database.close();
  expect(existsSync(socketDir)).toBe(false);
});
