import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { openEngine } from "./engine";

afterEach(() => vi.restoreAllMocks());

/** Watches the real fsync, and knows files by their inodes. */
function watchSyncs() {
  const inodes = new Set<number>();
  const fsync = fs.fsyncSync;
  vi.spyOn(fs, "fsyncSync").mockImplementation((fd) => {
    inodes.add(fs.fstatSync(fd).ino);
    fsync(fd);
  });
  return { reset: () => inodes.clear(), saw: (file: string) => inodes.has(fs.statSync(file).ino) };
}

const filesIn = (folder: string) =>
  fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name));

test("creation, start-up, every commit and a checkpoint reach the disk", async () => {
  const dataDir = fs.mkdtempSync(path.join(tmpdir(), "data-"));
  const folder = path.join(dataDir, "database");
  const syncs = watchSyncs();
  await (await openEngine(folder, expect.unreachable)).close();
  // Postgres rebuilds its relation cache by itself.
  const data = filesIn(path.join(folder, "base")).filter((file) => !file.endsWith("pg_internal.init"));
  expect([dataDir, folder, ...data].filter((file) => !syncs.saw(file))).toEqual([]);

  syncs.reset();
  const engine = await openEngine(folder, expect.unreachable);
  expect(syncs.saw(path.join(folder, "global/pg_control"))).toBe(true);

  await engine.exec("CREATE TABLE notes (id int)");
  for (let id = 0; id < 20; id++) {
    syncs.reset();
    await engine.query("INSERT INTO notes VALUES ($1)", [id]);
    expect(filesIn(path.join(folder, "pg_wal")).some(syncs.saw)).toBe(true);
  }

  syncs.reset();
  await engine.exec("CHECKPOINT");
  const { rows } = await engine.query<{ file: string }>("SELECT pg_relation_filepath('notes') AS file");
  expect(syncs.saw(path.join(folder, rows[0]!.file))).toBe(true);
  expect(syncs.saw(path.join(folder, "pg_xact"))).toBe(true);
  await engine.close();
});
