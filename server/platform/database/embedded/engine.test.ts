import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { openEngine } from "./engine";
import { nextSegment } from "./spare-segment";

afterEach(() => vi.restoreAllMocks());

/** Watches the real fsync, and knows files by their inodes. */
function watchSyncs() {
  const inodes = new Set<number>();
  for (const name of ["fsyncSync", "fdatasyncSync"] as const) {
    const sync = fs[name];
    vi.spyOn(fs, name).mockImplementation((fd) => {
      inodes.add(fs.fstatSync(fd).ino);
      sync(fd);
    });
  }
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

  // The log's next file is there before it is needed, and Postgres takes it as its own.
  const segment = async () =>
    (await engine.query<{ name: string }>("SELECT pg_walfile_name(pg_current_wal_insert_lsn()) AS name")).rows[0]!.name;
  const fill = () => engine.exec("SELECT pg_logical_emit_message(true, '', repeat('x', 9000000))");
  await engine.exec("SELECT pg_switch_wal()");
  await fill();
  const spare = path.join(folder, "pg_wal", nextSegment(await segment()));
  const { ino } = await vi.waitFor(
    () => engine.exec("INSERT INTO notes VALUES (0)").then(() => fs.statSync(spare)),
    120_000,
  );
  await fill();
  expect(fs.statSync(path.join(folder, "pg_wal", await segment())).ino).toBe(ino);
  await engine.close();
});

test("the numbers of the log's files carry over after 255", () => {
  expect(nextSegment("000000010000000000000009")).toBe("00000001000000000000000A");
  expect(nextSegment("0000000100000009000000FF")).toBe("000000010000000A00000000");
});
