import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readText, remove } from "./files";

test("text is read without its BOM, and only from a plain file", () => {
  const folder = mkdtempSync(join(tmpdir(), "files-"));
  onTestFinished(() => remove(folder));
  writeFileSync(join(folder, ".env"), "\uFEFFPASS=one");
  expect([join(folder, ".env"), join(folder, "missing"), folder].map(readText)).toEqual(["PASS=one", "", ""]);
});
