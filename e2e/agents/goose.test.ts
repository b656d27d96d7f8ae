import { expect, test } from "vitest";
import { completeTurn, driveAgent } from "../fixtures/driven-agent";
import { call } from "../fixtures/scripted-model";
import { realAgent } from "./real-agent";

test("has no sub-agents, for which it could not ask", async () => {
  const { model, start } = await realAgent("goose");
  model.script(call("delegate", { instructions: "Look around" }), { say: "Done." });
  const turn = await completeTurn(await start(), "Go");
  expect(turn).toMatchObject({ permits: [], text: "Done." });
  expect(turn.eventsOf("tool_result")).toMatchObject([{ ok: false }]);
});

test("without a provider it does not start, and says why", async () => {
  const { env } = await realAgent("goose");
  const { start } = await driveAgent("goose", { ...env, LLM_API_KEY: "", LLM_BASE_URL: "", LLM_MODEL: "" });
  await expect(start()).rejects.toMatchObject({ failure: { reason: "auth" } });
});
