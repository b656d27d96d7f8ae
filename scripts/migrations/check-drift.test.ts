import { execFile } from "node:child_process";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the drift check fails on a model that no migration creates", async () => {
  const schema = path.join(await mkdtemp(path.join(tmpdir(), "drift-")), "schema.prisma");
  await writeFile(schema, `${await readFile("prisma/schema.prisma", "utf8")}\nmodel Stray {\n  id Int @id\n}\n`);
  const check = promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/migrations/check-drift.ts", schema]);
  await expect(check).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining('CREATE TABLE "Stray"') });
});
