import type { EventDraft, ToolCall } from "@muster/connector/protocol";
import { expect, test } from "vitest";
import { RunLog } from "./run-log";

const call: ToolCall = { id: "c", kind: "execute", title: "Run", paths: [] };

function append(log: RunLog, ...drafts: EventDraft[]) {
  for (const draft of drafts) log.append({ ...draft, at: log.lastSeq });
  return log.snapshot();
}

test("text joins into blocks, and a finished block keeps its identity", () => {
  const log = new RunLog();
  const before = append(log, { type: "text", text: "On" }, { type: "text", text: "e\n\nTw" });
  const after = append(log, { type: "text", text: "o" });
  expect(after.items).toMatchObject([{ text: "One\n\n" }, { text: "Two" }]);
  expect(after.items[0]).toBe(before.items[0]);
  expect(before.items[1]).toMatchObject({ text: "Tw" });
});

test("a tool call is one row, whatever updates it", () => {
  const { items } = append(
    new RunLog(),
    { type: "tool_call", call },
    { type: "text", text: "Meanwhile" },
    { type: "tool_call", call: { ...call, command: "ls" } },
    { type: "tool_result", callId: "c", ok: true, output: "a.txt" },
  );
  expect(items).toMatchObject([{ at: 0, call: { command: "ls" }, result: { output: "a.txt" } }, { text: "Meanwhile" }]);
});

test("the first answer settles an approval", () => {
  const log = new RunLog();
  expect(append(log, { type: "approval", id: "a", call, cwd: "/", reason: "" }).openAsks).toEqual([0]);
  const { items, openAsks } = append(
    log,
    { type: "answer", id: "a", decision: "deny" },
    { type: "answer", id: "a", decision: "allow" },
  );
  expect(items).toMatchObject([{ answer: { decision: "deny" } }]);
  expect(openAsks).toEqual([]);
});

test("a plan is updated in place", () => {
  const { items } = append(
    new RunLog(),
    { type: "plan", entries: [{ text: "Test", status: "pending" }] },
    { type: "thought", text: "Hm" },
    { type: "plan", entries: [{ text: "Test", status: "completed" }] },
  );
  expect(items).toMatchObject([{ entries: [{ status: "completed" }] }, { type: "thought" }]);
});

test("each attempt keeps its own prompt and tool calls", () => {
  const { prompt, items } = append(
    new RunLog(),
    { type: "prompt", text: "First", cwd: "/" },
    { type: "tool_call", call },
    { type: "handover", from: "a", to: "b", failure: { reason: "quota", message: "Spent", remedy: "Wait" } },
    { type: "prompt", text: "Second", cwd: "/" },
    { type: "tool_call", call },
  );
  expect(prompt).toMatchObject({ text: "First" });
  expect(items).toMatchObject([{ type: "tool" }, { to: "b", prompt: { text: "Second" } }, { type: "tool" }]);
});

test("forgetting spares an open ask, and what comes later still finds its row", () => {
  const log = new RunLog();
  const plan = { type: "plan", entries: [] } as const;
  const calls = ["a", "b"].map((id) => ({ type: "tool_call", call: { ...call, id } }) as const);
  append(log, plan, calls[0], { type: "approval", id: "ask", call, cwd: "/", reason: "" }, calls[1]);
  log.keepLast(1);
  expect(log.snapshot()).toMatchObject({ skipped: 2, openAsks: [0] });
  const results = ["a", "b"].map((id) => ({ type: "tool_result", callId: id, ok: true, output: id }) as const);
  expect(append(log, ...results.reverse(), { type: "answer", id: "ask", decision: "deny" }, plan).items).toMatchObject([
    { answer: { decision: "deny" } },
    { result: { output: "b" } },
    { type: "plan" },
  ]);
});

test.each(["deny", "allow"])("only a call that was denied is marked as never run: %s", (decision) => {
  const { items } = append(
    new RunLog(),
    { type: "tool_call", call },
    { type: "approval", id: "a", call, cwd: "/", reason: "" },
    { type: "answer", id: "a", decision },
    { type: "tool_result", callId: call.id, ok: false, output: "" },
  );
  expect(items).toMatchObject([{ result: { ok: false } }, { answer: { decision } }]);
  expect(items[0].denied ?? false).toBe(decision === "deny");
});
