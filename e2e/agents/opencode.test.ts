import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { completeTurn, driveAgent, RecordedTurn } from "../fixtures/driven-agent";
import { call, STEP_USAGE } from "../fixtures/scripted-model";
import { realAgent, saveFile } from "./real-agent";

test("a sub-agent's calls and those that OpenCode also asks for are asked about once, and a deny rule holds", async () => {
  const { model, tools, cwd, home, start } = await realAgent("opencode");
  await saveFile(join(home, ".config/opencode/opencode.json"), { permission: { bash: { "touch *": "deny" } } });
  const outside = join(home, "outside.txt");
  await saveFile(outside, "from outside");
  model.script(
    tools.read(outside),
    tools.shell("touch denied"),
    call("task", { description: "Look around", prompt: "Look around", subagent_type: "general" }),
    tools.read(outside),
    { say: "The sub-agent's report." },
    { say: "Done." },
  );
  const turn = await completeTurn(await start(), "Go");
  expect(turn.permits.map(({ kind }) => kind)).toEqual(["read", "execute", "internal", "read"]);
  expect(turn.eventsOf("tool_result").map(({ ok }) => ok)).toEqual([true, false, true, true]);
  expect(await readdir(cwd)).toEqual([]);
  expect(turn.text).toBe("Done.");
  expect(turn.eventsOf("usage")).toMatchObject([{ outputTokens: 6 * STEP_USAGE.outputTokens }]);
});

test("a denial whose note has a line separator in it is heard", async () => {
  const { model, tools, start } = await realAgent("opencode");
  model.script(tools.shell("touch denied"), { say: "Done." });
  await completeTurn(await start(), "Go", { permit: async () => ({ decision: "deny", note: "Not\u2028this one" }) });
  expect(model.prompts().at(-1)).toContain("this one");
});

test("does not start with its plugins switched off", async () => {
  const { start, processes } = await realAgent("opencode", ["--pure"]);
  await expect(start()).rejects.toMatchObject({ failure: { reason: "policy" } });
  expect(await processes()).toEqual([]);
});

test("without a login for the model it fails as auth, and falls back on no other", async () => {
  const { env } = await realAgent("opencode");
  const { start } = await driveAgent("opencode", {
    ...env,
    LLM_API_KEY: "",
    LLM_BASE_URL: "",
    LLM_MODEL: "claude-sonnet-4-5",
  });
  expect(await new RecordedTurn(await start(), "Go").outcome).toMatchObject({ failure: { reason: "auth" } });
});
