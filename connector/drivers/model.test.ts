import { describe, expect, onTestFinished, test } from "vitest";
import { completeTurn, driveAgent, RecordedTurn } from "../../e2e/fixtures/driven-agent";
import { startScriptedModel, STEP_USAGE } from "../../e2e/fixtures/scripted-model";

describe.each(["openai", "anthropic"])("over the %s API", (LLM_API) => {
  async function agent(env) {
    const model = await startScriptedModel({ toolless: true });
    onTestFinished(() => model.stop());
    return {
      model,
      ...(await driveAgent("model", { LLM_API, LLM_BASE_URL: model.url, LLM_MODEL: "org/small", ...env })),
    };
  }

  test("streams thoughts, text and usage", async () => {
    const { model, start } = await agent({ LLM_API_KEY: " a-key\n" });
    model.script({ think: "Hm.", say: "A reply that comes in several chunks." });
    const turn = await completeTurn(await start(), "Hello");
    expect(turn.text).toBe("A reply that comes in several chunks.");
    expect(turn.eventsOf("text").length).toBeGreaterThan(1);
    expect(turn.eventsOf("thought")).toMatchObject([{ text: "Hm." }]);
    expect(turn.eventsOf("usage")).toEqual([{ type: "usage", ...STEP_USAGE }]);
    expect([...model.keys, ...model.models, ...model.prompts()]).toEqual(["a-key", "org/small", "Hello"]);
  });

  test("needs no key, sends no provider's own to another server, and stops in mid-stream", async () => {
    const { model, start } = await agent({ OPENAI_API_KEY: "private", ANTHROPIC_API_KEY: "private" });
    model.script({ say: "word ".repeat(2_000), pauseMs: 50 });
    const turn = new RecordedTurn(await start(), "Hello");
    await expect.poll(() => turn.text).toContain("word");
    expect(await turn.stop()).toEqual({ status: "cancelled" });
    expect([...model.keys]).toEqual([""]);
  });

  test.each([
    [400, "agent_error"],
    [401, "auth"],
    [429, "quota"],
  ])("fails a %i as %s", async (status, reason) => {
    const { model, start } = await agent();
    model.script({ status });
    const outcome = await new RecordedTurn(await start(), "Hello").outcome;
    expect(outcome).toMatchObject({ status: "failed", failure: { reason, message: `Scripted error ${status}` } });
  });
});
