import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor, secretsIn } from "./redaction";

const OWN = "hunter2-correct.horse";
const FOREIGN = "sk-ant-api03-Abcdefgh12345678ijklmnop";

function stream(chunks: string[]) {
  const redactor = new Redactor([OWN]);
  return chunks.map((chunk) => redactor.push(chunk)).join("") + redactor.flush();
}

function split(text: string, cuts: number[]) {
  const points = [0, ...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length];
  return points.slice(1).map((end, index) => text.slice(points[index], end));
}

test("a secret is redacted however the stream is cut, but for at most its first three characters", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { maxLength: 40 }), (cuts) => {
      expect(stream(split(`a ${OWN}${OWN} b ${FOREIGN}, c ${FOREIGN}`, cuts))).toMatch(
        /^a (h|hu|hun)?\[redacted\](h|hu|hun)?\[redacted\] b (s|sk|sk-)?\[redacted\], c (s|sk|sk-)?\[redacted\]$/,
      );
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("text without a secret comes through whole however it is cut", () => {
  const text = "hunter2 task-0123456789abcdefgh and sk-learn-pipeline-example, ghp_short $1 😀 hunter2-correct.hors";
  fc.assert(
    fc.property(fc.array(fc.nat(), { maxLength: 60 }), (cuts) => {
      expect(stream(split(text, cuts))).toBe(text);
    }),
    { seed: 2, numRuns: 2000 },
  );
});

test("ordinary text is not held back", () => {
  expect(new Redactor([OWN]).push("watch the agents h")).toBe("watch the agents h");
});

test("every string of an event is redacted", () => {
  const event = { call: { command: `curl -H "x: ${OWN}"`, edits: [{ newText: FOREIGN }] }, ok: true };
  expect(new Redactor([OWN]).scrub(event)).toEqual({
    call: { command: 'curl -H "x: [redacted]"', edits: [{ newText: "[redacted]" }] },
    ok: true,
  });
});

test("secrets are told by their variables' names", () => {
  expect(secretsIn({ LLM_API_KEY: "a", GITHUB_TOKEN: "b", LLM_MODEL: "c", MAX_TOKENS: "d" })).toEqual(["a", "b"]);
  expect(secretsIn({ GH_PAT: "a", PATH: "b", HTTPS_PROXY: "http://me:c@proxy:80", TYPED: "d" }, ["TYPED"])).toEqual([
    "a",
    "c",
    "d",
  ]);
});
