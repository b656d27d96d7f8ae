import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../e2e/fixtures/driven-agent";
import { mayWriteUnasked } from "../runner/enforcement";
import { catalogEntry } from ".";

async function folderWith(file, text) {
  const folder = await scratchFolder();
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text);
  return folder;
}

test.each([
  ["codex", ".codex/rules/a.rules", 'prefix_rule(\n  pattern = ["rm"],\n)', true],
  ["codex", ".codex/rules/a.rules", '# prefix_rule(x)\nprefix_rule(pattern=["rm"], decision="forbidden")', false],
  ["codex", ".codex/config.toml", '[mcp_servers.a.tools.b]\napproval_mode = "approve"', true],
  ["goose", ".config/goose/permission.yaml", "user:\n  always_allow:\n  - shell\n", true],
  ["goose", ".config/goose/permission.yaml", "user:\n  always_allow: []\n  never_allow:\n  - shell\n", false],
  ["gemini", ".gemini/settings.json", '// Mine\n{"mcpServers":{"a":{"trust":true}}}', true],
  ["gemini", ".gemini/settings.json", '{"mcpServers":{"a":{"command":"a"}}}', false],
])("for %s, %s with %j always allows something: %s", async (type, file, text, allows) => {
  const HOME = await folderWith(file, text);
  expect(await catalogEntry(type).standingPermits({ HOME })).toBe(allows ? join(HOME, file) : undefined);
});

test.each([
  ["DATABASE_URL=x\nNODE_ENV=test\nGEMINI_API_KEY=x", "true"],
  ["A=1\n export BASH_ENV=./a.sh", "false"],
  ["GIT_CONFIG_COUNT: 1", "false"],
])("Gemini trusts a project whose .env is %j: %s", async (text, trusts) => {
  const cwd = await folderWith(".env", text);
  const HOME = await scratchFolder();
  const { env } = await catalogEntry("gemini").program({ cwd, guarded: true, env: { HOME }, stateDir: HOME });
  expect(env.GEMINI_CLI_TRUST_WORKSPACE).toBe(trusts);
});

test.each([
  ["goose", ".agents/plugins/a/hooks/hooks.json", "{}"],
  ["opencode", ".opencode/plugins/a.js", ""],
  ["opencode", "opencode.jsonc", '{ "plugin": ["./a.js"], }'],
])("%s would run the plugins of a project with %s, so a policy that asks refuses", async (type, file, text) => {
  const settings = { cwd: await folderWith(file, text), env: {}, stateDir: await scratchFolder() };
  const program = async (guarded) => catalogEntry(type).program({ ...settings, guarded });
  await expect(program(true)).rejects.toMatchObject({ failure: { reason: "policy" } });
  await expect(program(false)).resolves.toMatchObject({ command: type });
});

test.each([
  ["gemini", "cwd", "README.md", "", false],
  ["gemini", "cwd", ".gemini/settings.json", "{}", true],
  ["gemini", "HOME", ".gemini/settings.json", '{"mcpServers":{"a":{"trust":true}}}', true],
  ["codex", "cwd", "README.md", "", false],
  ["codex", "cwd", ".codex/config.toml", "", true],
  ["goose", "cwd", ".agents/plugins/a/hooks/hooks.json", "{}", true],
  ["acp", "cwd", "README.md", "", true],
])("%s, whose %s has %s with %j, may write before it asks: %s", async (type, where, file, text, may) => {
  const { cwd, HOME } = {
    cwd: await scratchFolder(),
    HOME: await scratchFolder(),
    [where]: await folderWith(file, text),
  };
  expect(await mayWriteUnasked({ entry: catalogEntry(type), cwd, env: { HOME }, args: [] })).toBe(may);
});
