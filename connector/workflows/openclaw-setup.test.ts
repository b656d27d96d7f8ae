import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import json5 from "json5";
import { expect, test } from "vitest";
import { setUpOpenClaw } from "./openclaw-setup";

async function setUp(text, dryRun = false) {
  const file = join(mkdtempSync(join(tmpdir(), "openclaw-")), "openclaw.json");
  writeFileSync(file, text);
  const items = await setUpOpenClaw(file, dryRun);
  const results = items.map(({ ok, changed }) => (ok ? changed : "failed"));
  return { file, items, results, after: readFileSync(file, "utf8") };
}

/** Whether `after` is `before` with nothing but insertions. */
function keepsAll(before, after) {
  let kept = 0;
  for (const character of after) if (character === before[kept]) kept++;
  return kept === before.length;
}

const HAND_WRITTEN = `// Mine
{
  gateway: { // local
    port: 0x4965, // the usual one
  },
  plugins: { allow: ['discord'], entries: {} },
  tools: {
    allow: [
      /* only */ 'read',
    ],
  },
}
`;

test.each([
  ["JSON5", HAND_WRITTEN],
  ["JSON5 with a BOM and CRLF", `\uFEFF${HAND_WRITTEN.replaceAll("\n", "\r\n")}`],
])("%s only gains what is missing, once", async (_, before) => {
  expect(await setUp(before, true)).toMatchObject({ results: [true, true, true], after: before });
  const { file, results, after } = await setUp(before);
  expect(results).toEqual([true, true, true]);
  expect(keepsAll(before, after)).toBe(true);
  expect(after).toMatch(/gateway: \{ \/\/ local[^]*0x4965, \/\/ the usual one/);
  expect(/[^\r]\n/.test(after)).toBe(!before.includes("\r"));
  expect(json5.parse(after)).toEqual({
    gateway: { port: 18789, auth: { token: expect.stringMatching(/^[\da-f]{48}$/) } },
    plugins: {
      allow: ["llm-task", "muster", "discord"],
      load: { paths: [expect.stringMatching(/connector$/)] },
      entries: { muster: { enabled: true }, "llm-task": { enabled: true } },
    },
    tools: { allow: ["llm-task", "read"] },
  });
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(await setUp(after)).toMatchObject({ results: [false, false, false], after });
});

test("plain JSON stays JSON, and the person's token and plugin settings stay", async () => {
  const entries = { "llm-task": { enabled: false, config: { maxTokens: 5 } } };
  const { results, after } = await setUp(
    JSON.stringify({ gateway: { auth: { token: "mine" } }, plugins: { entries } }),
  );
  expect(results).toEqual([false, true, true]);
  expect(JSON.parse(after)).toMatchObject({
    gateway: { auth: { token: "mine" } },
    plugins: { entries: { "llm-task": { enabled: true, config: { maxTokens: 5 } } } },
    tools: { alsoAllow: ["llm-task"] },
  });
  expect(JSON.parse(after).plugins.allow).toBeUndefined();
});

test.each([
  ["{ gateway: ", "cannot be read"],
  ["{ tools: { allow: 'read' } }", "tools.allow"],
  ["{ $include: './rest.json5' }", "$include"],
  ["{ gateway: { auth: { password: 'x' } }, plugins: { enabled: false } }", "shuts out llm-task"],
])("%s is left as it is, with the reason", async (before, cause) => {
  const { items, after } = await setUp(before);
  expect([items.at(-1), after]).toEqual([
    expect.objectContaining({ ok: false, message: expect.stringContaining(cause) }),
    before,
  ]);
});
