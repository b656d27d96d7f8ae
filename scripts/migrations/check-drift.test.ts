import { execFile } from "node:child_process";
import { cp, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the drift check fails on a model that no migration creates", async () => {
  const schema = await mkdtemp(path.join(tmpdir(), "drift-"));
  await cp("prisma/schema", schema, { recursive: true });
  await writeFile(path.join(schema, "stray.prisma"), "model Stray {\n  id Int @id\n}\n");
  const check = promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/migrations/check-drift.ts", schema]);
  await expect(check).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining('CREATE TABLE "Stray"') });
});
