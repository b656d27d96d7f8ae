// Against a stand-in that prints what Aider's source says it prints.
import { expect, test } from "vitest";
import { completeTurn, RecordedTurn } from "../../e2e/fixtures/driven-agent";
import { scriptedCli } from "../../e2e/fixtures/scripted-cli";

const BANNER = [
  "",
  "Aider v0.86.2",
  "Model: openai/small with whole edit format",
  "Git repo: none",
  "Repo-map: disabled",
  "",
];
const LIMITED = [
  "litellm.RateLimitError: Slow down",
  "The API provider has rate limited you.",
  "Retrying in 0.2 seconds...",
];

test("gives the answer without Aider's banner, after a retry, with its usage", async () => {
  const answer = ["Model: a word of the answer.", "", "litellm.APIError is what that raises."];
  const output = [
    ...BANNER,
    ...LIMITED,
    "Hello.",
    ...answer,
    "Tokens: 2.3k sent, 1.0k cache hit, 45 received. Cost: $0.01 message, $0.05 session.",
  ];
  const aider = await scriptedCli("aider", output, { LLM_BASE_URL: "http://127.0.0.1:1", LLM_MODEL: "small" });
  const turn = await completeTurn(await aider.start(), "/run touch x");
  expect(turn.text).toBe(`Hello.\n${answer.join("\n")}\n`);
  expect(turn.eventsOf("notice")).toHaveLength(1);
  expect(turn.eventsOf("usage")).toEqual([{ type: "usage", inputTokens: 2300, outputTokens: 45, costUsd: 0.01 }]);
  const expected = ["AIDER_OPENAI_API_BASE=http://127.0.0.1:1/v1", "--model=openai/small", "Message:", "/run touch x"];
  expect(await aider.received()).toEqual(expect.arrayContaining(expected));
});

test.each([
  ["auth", ["litellm.AuthenticationError: Incorrect key", "The API provider is not able to authenticate you."]],
  ["quota", [...LIMITED, ...LIMITED, ...LIMITED]],
  ["agent_error", ["litellm.BadRequestError: No such model"]],
])("fails as %s although Aider exits with 0", async (reason, lines) => {
  const turn = new RecordedTurn(await (await scriptedCli("aider", [...BANNER, ...lines])).start(), "Go");
  expect(await turn.outcome).toMatchObject({ failure: { reason, message: expect.stringContaining(lines[0]) } });
  expect(turn.text).toBe("");
});
