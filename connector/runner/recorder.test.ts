import { expect, test } from "vitest";
import { Asks } from "./asks";
import { JobRequest } from "./jobs/spec";
import { Recorder } from "./recorder";
import { Redactor } from "./redaction";

const call = { id: "call", kind: "edit", title: "Write", paths: [], input: "x".repeat(2_000_000) };

function record() {
  const events = [];
  const journal = { append: (event) => (events.push(event), JSON.stringify(event).length) };
  return { events, recorder: new Recorder(journal, new Redactor([])) };
}

test("a prompt on the device has 500,000 characters", () => {
  const refusal = (length) => JobRequest.shape.prompt.safeParse("x".repeat(length)).error?.issues[0].message;
  expect([refusal(500_000), refusal(500_001)]).toEqual([undefined, "must be at most 500,000 characters"]);
});

test("a long reply is cut with a mark, and the log has all of it", () => {
  const { events, recorder } = record();
  recorder.record({ type: "text", text: "word ".repeat(50_000) });
  recorder.end({ status: "completed" });
  const { output } = events.pop();
  expect(output).toHaveLength(200_000);
  expect(output).toMatch(/size limit]$/);
  expect(events.map(({ text }) => text).join("")).toHaveLength(250_000);
});

test("an oversized event is left out visibly, and an oversized approval is denied", async () => {
  const { events, recorder } = record();
  recorder.record({ type: "plan", entries: [{ text: call.input, status: "pending" }] });
  recorder.record({ type: "tool_call", call });
  const answer = await new Asks(recorder, () => undefined).put({ type: "approval", call, cwd: "/", reason: "" });
  expect(answer).toEqual({ decision: "deny", note: expect.stringContaining("too large") });
  expect(events).toMatchObject([
    { type: "notice", text: "An oversized plan was left out." },
    { call: { title: "Write", input: expect.stringContaining("size limit") } },
  ]);
});

test("past 100 MB a run's log says so once, and takes only what steers and ends the run", () => {
  const { events, recorder } = record();
  for (let megabytes = 0; megabytes < 102; megabytes++) recorder.record({ type: "thought", text: " ".repeat(1e6) });
  recorder.record({ type: "answer", id: "ask", decision: "allow" });
  recorder.end({ status: "completed" });
  expect(events.reduce((sum, { text = "" }) => sum + text.length, 0)).toBeLessThan(100_100_000);
  expect(events.filter(({ type }) => type !== "thought")).toMatchObject([
    { type: "notice", text: expect.stringContaining("100 MB") },
    { type: "answer" },
    { type: "end" },
  ]);
});
