import { mkdirSync, mkdtempSync, realpathSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judge } from "./judge";

const rest = { rules: [], userHome: "/home/me", agentFiles: { settings: [], credentials: [], notes: [] } };

const base = realpathSync(mkdtempSync(join(tmpdir(), "policy-")));
const root = join(base, "app");
for (const folder of ["app/src", "app-secrets"]) mkdirSync(join(base, folder), { recursive: true });
symlinkSync(join(base, "app-secrets"), join(root, "out"));
symlinkSync(join(base, "missing"), join(root, "dangling"));
symlinkSync(join(root, "src"), join(root, "alias"));

test.each([
  ["read", ["src/a.ts"], "allow"],
  ["read", [join(root, "not/yet/there")], "allow"],
  ["read", ["alias/a.ts", "..hidden", "src/../a.ts"], "allow"],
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
  ["read", [".env.example", "src/key.ts"], "allow"],
  ["read", ["src/.env.local"], "ask"],
  ["read", ["deploy.PEM"], "ask"],
  ["read", [".git/config"], "ask"],
  ["read", ["state/credentials.json"], "deny"],
  ["edit", ["src/a.ts"], "ask"],
  ["execute", [root], "ask"],
  ["fetch", [], "ask"],
  ["other", [root], "ask"],
])("%s of %j: %s", (kind, paths, action) => {
  expect(
    judge(
      { kind, paths },
      { ...rest, preset: "ask", root, readable: [], connectorHome: join(root, "state"), temporary: [] },
    ).action,
  ).toBe(action);
});

const auto = (call) =>
  judge(
    { paths: [], ...call },
    { ...rest, preset: "auto", root, readable: [], connectorHome: join(root, "state"), temporary: [join(base, "tmp")] },
  ).action;

test("a job may read anywhere, and edit only in its folder and the temporary one", () => {
  expect([["src/a.ts"], ["../tmp/a"], ["out/key"], ["../a"], []].map((paths) => auto({ kind: "edit", paths }))).toEqual(
    ["allow", "allow", "deny", "deny", "ask"],
  );
  expect(auto({ kind: "read", paths: ["/etc/hosts"] })).toBe("allow");
});

test.each([
  ["npm test 2>&1 >/dev/null | tee log.txt", "allow"],
  ["cp /etc/hosts . && cd src && rm -rf ../build", "allow"],
  ["(cd /usr && ls) > list; sed s/a/b/ /etc/hosts", "allow"],
  ["cat > a <<EOF\nrm /etc/hosts\nEOF", "allow"],
  ["echo hi > /etc/motd", "deny"],
  ["cp a .git/hooks/pre-commit", "deny"],
  ["rm state/config.json", "deny"],
  ["echo hi >> ~/.bashrc", "deny"],
  ['touch "$HOME/a"', "deny"],
  ["ls && sudo rm -rf ../app-secrets", "deny"],
  ["cd .. ; touch a", "deny"],
  ["echo $(cp a out/a)", "deny"],
  ["/bin/bash -lc 'sed -i s/a/b/ /etc/hosts'", "deny"],
])("in a job, %j: %s", (command, action) => {
  expect(auto({ kind: "execute", command })).toBe(action);
});
