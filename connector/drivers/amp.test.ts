// Against a stand-in that prints what Amp's manual says it prints.
import { expect, test } from "vitest";
import { completeTurn, RecordedTurn } from "../../e2e/fixtures/driven-agent";
import { scriptedCli } from "../../e2e/fixtures/scripted-cli";

const usage = { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 5 };
const assistant = (content, parent_tool_use_id = null) => ({
  type: "assistant",
  message: { content, usage },
  parent_tool_use_id,
});

test("shows text, tool calls and usage, and hands over the workspace tools", async () => {
  const stream = [
    { type: "system", subtype: "init" },
    assistant([
      { type: "text", text: "Before." },
      { type: "tool_use", id: "1", name: "Bash", input: { cmd: "ls" } },
    ]),
    {
      type: "user",
      message: { content: [{ type: "tool_result", tool_use_id: "1", content: "a.txt", is_error: false }] },
    },
    assistant([{ type: "text", text: "A sub-agent's words." }], "2"),
    assistant([{ type: "text", text: "After." }]),
    { type: "result", subtype: "success", is_error: false, result: "After." },
  ];
  const amp = await scriptedCli(
    "amp",
    stream.map((it) => JSON.stringify(it)),
    { LLM_API_KEY: "a-key", LLM_MODEL: "low" },
  );
  const turn = await completeTurn(await amp.start(), "The prompt");
  expect(turn.events).toMatchObject([
    { text: "Before." },
    { call: { id: "1", kind: "execute", command: "ls" } },
    { callId: "1", ok: true, output: "a.txt" },
    { text: "\n\nAfter." },
    { type: "usage", inputTokens: 300, outputTokens: 15 },
  ]);
  const expected = ["AMP_API_KEY=a-key", "--mode=low", expect.stringMatching(/^{"muster":{"command"/), "The prompt"];
  expect(await amp.received()).toEqual(expect.arrayContaining(expected));
});

test.each([
  ["auth", "No API key found. Starting login flow..."],
  ["quota", JSON.stringify({ type: "result", is_error: true, error: "You are out of credits" })],
])("fails as %s although Amp exits with 0", async (reason, line) => {
  const turn = new RecordedTurn(await (await scriptedCli("amp", [line])).start(), "Go");
  expect(await turn.outcome).toMatchObject({ status: "failed", failure: { reason } });
});
