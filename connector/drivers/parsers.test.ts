import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { setImmediate as nextTask } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { anyJson, awkwardText, FUZZ_SEED as seed, shapedLike } from "../../e2e/fixtures/arbitrary";
import { completeTurn } from "../../e2e/fixtures/driven-agent";
import { scriptedCli } from "../../e2e/fixtures/scripted-cli";
import { RunEvent } from "../protocol";
import { geminiDialect } from "./acp/gemini";
import { gooseDialect } from "./acp/goose";
import { openclawDialect } from "./acp/openclaw";
import { opencodeDialect } from "./acp/opencode";
import { AcpTurn } from "./acp/turn";
import { ClaudeConversation } from "./claude/conversation";
import { ControlRequest, Message } from "./claude/messages";
import { Notification, Request } from "./codex/messages";
import { CodexTurn } from "./codex/turn";
import { RunFailure } from "./failure";
import { siteOf } from "./tool-readers";

const cwd = mkdtempSync(join(tmpdir(), "parsers-"));
const launch = { cwd, tag: "tag", program: { command: "", args: [], env: { HOME: cwd } } };
const OPTIONS = { seed, numRuns: 60 };
const many = (item) => fc.array(item, { minLength: 10, maxLength: 30 });

const TOOLS = "Read Glob Grep Write Edit Bash TodoWrite AskUserQuestion ExitPlanMode read write edit exec apply_patch";
const FIELDS = "command file_path filePath path pattern content old_string new_string input patchText todos questions";
const tool = fc.constantFrom(...TOOLS.split(" "));
const id = fc.constantFrom("a", "b");
const field = fc.oneof({ weight: 4, arbitrary: awkwardText }, anyJson);
const input = fc.record(Object.fromEntries(FIELDS.split(" ").map((name) => [name, field])), { requiredKeys: [] });
const block = fc.oneof(
  fc.record({ type: fc.constant("text"), text: awkwardText }),
  fc.record({ type: fc.constant("tool_use"), id, name: tool, input }),
  fc.record({ type: fc.constant("tool_result"), tool_use_id: id, content: field }),
  anyJson,
);
const claudeLine = fc.oneof(
  { weight: 4, arbitrary: shapedLike(Message, { unknown: block }) },
  fc.record({ type: fc.constant("assistant"), message: fc.record({ id, content: fc.array(block) }) }),
  fc.record({
    type: fc.constant("control_request"),
    request_id: id,
    request: fc.oneof(
      shapedLike(ControlRequest),
      fc.record({ subtype: fc.constant("can_use_tool"), tool_name: tool, tool_use_id: id, input }),
    ),
  }),
);
const printed = (message) =>
  fc.oneof(
    { weight: 5, arbitrary: fc.oneof({ weight: 5, arbitrary: message }, anyJson).map((it) => JSON.stringify(it)) },
    awkwardText,
  );

/** Checks the property, and that it led to these kinds of event at least. */
async function fuzz(messages, feed, kinds) {
  const seen = new Set();
  const property = fc.asyncProperty(messages, async (sent) => {
    const events = [];
    const deny = () => Promise.resolve({ decision: "deny" });
    const turn = {
      text: "",
      signal: new AbortController().signal,
      emit: (it) => events.push(it),
      permit: deny,
      ask: deny,
    };
    // A turn may fail because the agent says so, never because the parser trips.
    await feed(turn, sent).catch((error) => expect(error).toBeInstanceOf(RunFailure));
    for (const event of events) {
      seen.add(event.type);
      // The figures are the agent's. The server turns impossible ones into a notice.
      if (event.type !== "usage") RunEvent.parse({ ...event, at: 1 });
    }
  });
  await fc.assert(property, OPTIONS);
  expect([...seen]).toEqual(expect.arrayContaining(kinds));
}

test("whatever Claude Code prints gives sound events, and each of its requests an answer", () =>
  fuzz(
    many(printed(claudeLine)),
    async (turn, lines) => {
      const agent = { stdin: new PassThrough({ highWaterMark: 1e8 }), stdout: new PassThrough() };
      const place = { ...siteOf(launch), hasWorkspaceTools: true };
      const ended = new ClaudeConversation(agent, place, "id", false).run(turn);
      agent.stdout.write(`${lines.join("\n")}\n{"type":"result","is_error":false}\n`);
      await ended.finally(nextTask);
      const count = (text, type) => text.split(`"type":"${type}"`).length - 1;
      const answers = (await agent.stdin.end().toArray()).join("");
      expect(count(answers, "control_response")).toBe(count(lines.join(), "control_request"));
    },
    ["text", "tool_call", "notice", "usage"],
  ));

test("whatever Codex tells or asks gives sound events", () => {
  const words = ["a", "a", "completed", "/bin/bash -lc 'ls", "@@ -1 +1 @@\n-a\n+b\n"];
  return fuzz(
    many(shapedLike(z.union([Notification, Notification, Request]), { words })),
    async (turn, messages) => {
      const codex = new CodexTurn(turn, "a", launch);
      for (const message of messages) {
        const [notification, request] = [Notification, Request].map((schema) => schema.safeParse(message).data);
        if (notification) codex.receive(notification);
        if (request) await codex.tools.answer(request);
      }
    },
    ["text", "tool_call", "tool_result", "plan"],
  );
});

const content = fc.record({ type: fc.constant("text"), text: awkwardText });
const acpUpdate = fc.oneof(
  fc.record({ sessionUpdate: fc.constantFrom("agent_message_chunk", "agent_thought_chunk"), content }),
  fc.record(
    {
      sessionUpdate: fc.constantFrom("tool_call", "tool_call_update"),
      toolCallId: id,
      name: tool,
      title: fc.option(fc.oneof(tool, awkwardText)),
      kind: fc.constantFrom("read", "edit", "execute", "other", null),
      status: fc.constantFrom("pending", "completed", "failed", null),
      content: fc.array(
        fc.oneof(
          fc.record({ type: fc.constant("content"), content }),
          fc.record({ type: fc.constant("diff"), path: awkwardText, newText: awkwardText }),
        ),
        { maxLength: 2 },
      ),
      rawInput: fc.oneof(input, anyJson),
      rawOutput: anyJson,
      _meta: fc.oneof(
        anyJson,
        tool.map((toolName) => ({ goose: { toolCall: { toolName } } })),
      ),
    },
    { requiredKeys: ["sessionUpdate", "toolCallId"] },
  ),
);

test.each(Object.entries({ plain: {}, geminiDialect, gooseDialect, openclawDialect, opencodeDialect }))(
  "whatever ACP's library lets through gives sound events (%s)",
  (_name, dialect) =>
    fuzz(
      many(acpUpdate),
      async (turn, updates) => {
        const acp = new AcpTurn(turn, dialect, launch);
        for (const update of updates) {
          acp.update(update);
          if (update.status === "pending") await acp.permission({ toolCall: update, options: [] });
        }
      },
      ["text", "tool_call", "tool_result"],
    ),
);

const aiderLine = fc.constantFrom("Tokens: 1.2.3k sent, . received.", "Cost: $.. message, ", "Retrying in 1 seconds");

test.each([
  ["amp", printed(claudeLine.filter(({ type }) => type !== "result")), '{"type":"result","is_error":false}'],
  ["aider", fc.oneof(awkwardText, aiderLine), "Tokens: 1 sent, 1 received."],
])("whatever %s prints gives sound events", async (type, line, last) => {
  const agent = await scriptedCli(type, [...(await fc.sample(line, { seed, numRuns: 1000 })), last]);
  const turn = await completeTurn(await agent.start(), "Go");
  const events = turn.events.filter((event) => event.type !== "usage");
  expect(events.map((event) => RunEvent.parse({ ...event, at: 1 }).type)).toContain("text");
});
