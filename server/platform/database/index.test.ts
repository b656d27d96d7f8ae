import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { freshDataDir } from "../../../e2e/fixtures/data-dir";
import { startPostgres, type TestPostgres } from "../../../e2e/fixtures/postgres";
import { restore } from "../../operator/restore";
import { readConfig } from "../config";
import { StartupError } from "../startup-error";
import { type Database, openDatabase, prepareDatabase } from "./index";
import { migrate } from "./migrate";
import { openBackend } from "./open";

describe.each(["embedded", "postgres"])("%s", (kind) => {
  let postgres: TestPostgres | undefined;
  let options: { dataDir: string; databaseUrl?: string };
  let database: Database;
  const create = (slug: string, name = slug) => database.db.workspace.create({ data: { slug, name } });

  beforeAll(async () => {
    if (kind === "postgres") postgres = await startPostgres();
    options = { dataDir: await freshDataDir(), databaseUrl: postgres?.url };
    database = await openDatabase(options);
  });
  afterAll(async () => {
    await database.close();
    await postgres?.stop();
  });

  test("works on after an error and after a rollback", async () => {
    expect(database.kind).toBe(kind);
    await create("taken");
    for (let round = 0; round < 20; round++) {
      await expect(create("taken")).rejects.toMatchObject({ code: "P2002" });
      await expect(database.db.$queryRaw`SELEKT ${round}`).rejects.toThrow("syntax error");
      const doomed = database.db.$transaction(async (tx) => {
        await tx.workspace.create({ data: { slug: "undone", name: "undone" } });
        await tx.workspace.create({ data: { slug: "taken", name: "taken" } });
      });
      await expect(doomed).rejects.toMatchObject({ code: "P2002" });
      expect(await database.db.workspace.findMany({ where: { slug: { in: ["taken", "undone"] } } })).toHaveLength(1);
    }
  });

  test("transactions wait their turn for longer than Prisma's defaults allow", async () => {
    const { id } = await create("queue", "");
    const append = (pause: number) =>
      database.db.$transaction(async (tx) => {
        await tx.$executeRaw`UPDATE "Workspace" SET name = name || 'x' WHERE id = ${id}::uuid`;
        await sleep(pause);
      });
    await Promise.all([append(5_200), ...Array.from({ length: 99 }, () => append(0))]);
    expect(await database.db.workspace.findUnique({ where: { id } })).toMatchObject({ name: "x".repeat(100) });
  });

  test("megabytes of text come back as they went in", async () => {
    const name = "naïve 🧪 ".repeat(500_000);
    expect((await create("large", name)).name === name).toBe(true);
  });

  test("timestamps are right in any time zone", async () => {
    await database.db.$executeRaw`ALTER DATABASE postgres SET timezone = 'Asia/Kathmandu'`;
    await database.db.$executeRaw`ALTER DATABASE postgres SET datestyle = 'German'`;
    await database.close();
    database = await openDatabase(options);

    const createdAt = new Date("2026-03-04T05:06:07.089Z");
    await database.db.workspace.create({ data: { slug: "timed", name: "timed", createdAt } });
    const rows = await database.db.$queryRaw`
      SELECT "createdAt", (extract(epoch FROM "createdAt") * 1000)::float8 AS ms FROM "Workspace" WHERE slug = 'timed'`;
    expect(rows).toEqual([{ createdAt, ms: createdAt.getTime() }]);
  });

  test("a second server is refused, and the first goes on", async () => {
    await expect(openDatabase(options)).rejects.toThrow(
      `Another Muster server is using the ${options.databaseUrl ? "database" : "data folder"}`,
    );
    await expect(create("still-here")).resolves.toBeDefined();
  });

  test("data from a newer version is refused", async () => {
    await database.db.$executeRaw`INSERT INTO pgmigrations (name, run_on) VALUES ('9999_future', now())`;
    await database.close();
    // Twice, since a refusal must leave the record alone and let go of the locks.
    for (let attempt = 0; attempt < 2; attempt++) {
      await expect(openDatabase(options)).rejects.toThrow(/does not know \(9999_future\)/);
    }
  });
});

test("the embedded database is backed up before it is migrated", async () => {
  const location = { dataDir: await mkdtemp(path.join(tmpdir(), "data-")) };
  const backend = await openBackend(location);
  await migrate(backend.pool, 4);
  await backend.pool.query(`INSERT INTO "Workspace" (id, slug, name) VALUES (gen_random_uuid(), 'old', 'Old')`);
  const database = await prepareDatabase(backend, location);
  expect(await database.db.workspace.findMany()).toMatchObject([{ slug: "old", awaitsReview: false }]);
  await database.close();

  // A database that has only been started on is taken back to the backup's migration, and then forward again.
  const restored = { MUSTER_DATA_DIR: await freshDataDir() };
  const file = path.join(location.dataDir, "backups/before-upgrade-0004_search.backup");
  expect((await restore(readConfig(restored), file)).workspaces).toEqual([{ name: "Old", credentials: [] }]);
});

test("a data folder that cannot be made is explained", async () => {
  const dataDir = path.join(await freshDataDir(), "file");
  await writeFile(dataDir, "");
  const opening = openDatabase({ dataDir });
  await expect(opening).rejects.toThrow(StartupError);
  await expect(opening).rejects.toThrow("Set MUSTER_DATA_DIR");
});
