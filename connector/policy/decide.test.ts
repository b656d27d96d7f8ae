import { mkdirSync, mkdtempSync, realpathSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decide } from "./decide";
import { locate } from "./paths";

const base = realpathSync(mkdtempSync(join(tmpdir(), "policy-")));
const root = join(base, "app");
for (const folder of ["app/src", "app-secrets"]) mkdirSync(join(base, folder), { recursive: true });
symlinkSync(join(base, "app-secrets"), join(root, "out"));
symlinkSync(join(base, "missing"), join(root, "dangling"));
symlinkSync(join(root, "src"), join(root, "alias"));

test.each([
  ["read", ["src/a.ts"], "allow"],
  ["read", [join(root, "not/yet/there")], "allow"],
  ["read", ["alias/a.ts", "..hidden"], "allow"],
  ["search", [root], "allow"],
  ["workspace", [], "allow"],
  ["read", [], "ask"],
  ["read", ["src/a.ts", "/etc/passwd"], "ask"],
  ["read", ["../app-secrets/key"], "ask"],
  ["read", [`${root}-secrets/key`], "ask"],
  ["read", ["out/key"], "ask"],
  ["read", ["out/../key"], "ask"],
  ["read", ["dangling"], "ask"],
  ["read", ["~/.ssh/id_ed25519"], "ask"],
  ["read", [" /etc/passwd"], "ask"],
  ["read", ["a\0b"], "ask"],
  ["edit", ["src/a.ts"], "ask"],
  ["execute", [root], "ask"],
  ["fetch", [], "ask"],
  ["other", [root], "ask"],
])("%s of %j: %s", (kind, paths, action) => {
  expect(decide({ kind, paths: paths.map((path) => locate(root, path)) }, { root }).action).toBe(action);
});
