import { expect, test } from "vitest";
import { scratchFolder } from "../../e2e/fixtures/driven-agent";
import { CATALOG, catalogEntry } from ".";
import { llmOf } from "./llm";

async function programOf(type, env, args) {
  const stateDir = await scratchFolder();
  return catalogEntry(type).program({ env: { HOME: stateDir, ...env }, command: ["own"], args, stateDir });
}

test.each([
  ["http://host:1", "http://host:1", "http://host:1/v1"],
  [" http://host/v1/ ", "http://host", "http://host/v1"],
  ["https://host/api/", "https://host/api", "https://host/api/v1"],
  ["https://host/v1beta/openai", "https://host/v1beta/openai", "https://host/v1beta/openai"],
])("takes the base URL %j", (LLM_BASE_URL, root, versioned) => {
  expect(llmOf({ LLM_BASE_URL }).server).toEqual({ root, versioned });
});

test.each([
  ["claude", { LLM_BASE_URL: "localhost:11434" }, "LLM_BASE_URL is not an http"],
  ["goose", { LLM_BASE_URL: "http://host" }, "LLM_MODEL must name"],
  ["model", { LLM_MODEL: "gpt-5" }, "There is no key for openai"],
  ["model", { LLM_MODEL: "org/small" }, "LLM_BASE_URL must say"],
])("%s names what is wrong with %j", async (type, env, message) => {
  await expect(programOf(type, env)).rejects.toThrow(message);
});

test.each([
  [
    "claude",
    { ANTHROPIC_API_KEY: "own", ANTHROPIC_MODEL: "own", LLM_API_KEY: "k" },
    { ANTHROPIC_API_KEY: "k", ANTHROPIC_MODEL: "own" },
  ],
  ["claude", { ANTHROPIC_AUTH_TOKEN: "own", LLM_API_KEY: "k" }, { ANTHROPIC_AUTH_TOKEN: "" }],
  [
    "goose",
    { LLM_API_KEY: "k", LLM_MODEL: "openrouter/org/big" },
    { GOOSE_PROVIDER: "openrouter", GOOSE_MODEL: "org/big", OPENROUTER_API_KEY: "k" },
  ],
  ["goose", { OPENAI_API_KEY: "own", LLM_BASE_URL: "http://host", LLM_MODEL: "m" }, { OPENAI_API_KEY: "none" }],
  ["model", { ANTHROPIC_API_KEY: "own", LLM_MODEL: "claude-x" }, { LLM_API: "anthropic", LLM_API_KEY: "own" }],
])("%s maps %j", async (type, env, expected) => {
  expect((await programOf(type, env)).env).toMatchObject(expected);
});

test.each(CATALOG.filter(({ type }) => type !== "model"))(
  "$type passes arguments on, and no key among them",
  async ({ type }) => {
    const { args } = await programOf(type, { LLM_API_KEY: "the-key" }, ["--a b", "$c"]);
    expect(args.join("\0")).toContain("--a b\0$c");
    expect(args.join()).not.toContain("the-key");
  },
);

test("no type inherits the marks of another agent's session", () => {
  const marks =
    "CLAUDECODE CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_SESSION_ID CODEX_SANDBOX CODEX_THREAD_ID GEMINI_CLI OPENCODE OPENCODE_CONFIG_CONTENT GOOSE_TERMINAL GOOSE_MODE OPENCLAW_SHELL AMP_CURRENT_THREAD_ID MUSTER_TOKEN";
  expect(marks.split(" ").filter((name) => CATALOG.some(({ inherits }) => inherits.test(name)))).toEqual([]);
});
