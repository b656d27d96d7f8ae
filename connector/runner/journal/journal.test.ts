import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardText, FUZZ_SEED as seed } from "../../../e2e/fixtures/arbitrary";
import { Home } from "../../state/home";
import { JournalFiles, parseEvent } from "./files";
import { JournalStore } from "./store";

const home = new Home(mkdtempSync(join(tmpdir(), "journals-")));
const store = new JournalStore(home);
const files = new JournalFiles(home);

const texts = fc.array(fc.oneof(awkwardText, fc.constant("語".repeat(20_000))), { maxLength: 12 });
const windowBytes = fc.constantFrom(1, 60, 5000, 512_000);
const startOf = () => ({ version: 1, id: randomUUID(), at: 1, agent: "agent" });
const lineOf = (value) => `${JSON.stringify(value)}\n`;
const linesOf = (words) => words.map((text) => lineOf({ type: "text", at: 1, text }));

/** Recovers a journal with these bytes, and reads it as the uplink would. */
function recovered(start, bytes, maxBytes) {
  writeFileSync(files.path("open", start.id), bytes);
  const journal = store.recover(start);
  journal.flush();
  const lines = [];
  for (let position = journal.positionAfter(0); position.seq < journal.written.seq;) {
    const window = journal.read(position, maxBytes);
    expect(window.next.seq).toBeGreaterThan(position.seq);
    expect(window.next).toEqual(journal.positionAfter(window.next.seq));
    lines.push(...window.lines.split(/(?<=\n)/));
    position = window.next;
  }
  store.archive(journal);
  expect(lines).toHaveLength(journal.written.seq);
  expect(files.outline(start.id).end).toEqual(parseEvent(lines.at(-1)));
  expect(parseEvent(lines.pop())).toMatchObject({ type: "end", failure: { reason: "interrupted" } });
  return lines;
}

test("a journal that is cut at any byte keeps its whole lines, and is ended", () => {
  const property = fc.property(texts, fc.nat(), windowBytes, (words, cut, maxBytes) => {
    const start = startOf();
    const lines = linesOf(words);
    const whole = Buffer.from(lineOf(start) + lines.join(""));
    const torn = whole.subarray(0, cut % (whole.length + 1));
    const kept = torn.toString().split("\n").slice(1, -1).length;
    expect(recovered(start, torn, maxBytes)).toEqual(lines.slice(0, kept));
  });
  fc.assert(property, { seed, numRuns: 150 });
});

test("garbage in a journal costs only the lines that it lies in", () => {
  const garbage = fc.oneof(fc.uint8Array(), fc.constant(new Uint8Array(4096)), fc.constant(Buffer.from("\n\n")));
  const property = fc.property(texts, garbage, texts, windowBytes, (before, junk, after, maxBytes) => {
    const start = startOf();
    const first = linesOf(before);
    const last = linesOf(after);
    const bytes = Buffer.concat([Buffer.from(lineOf(start) + first.join("")), junk, Buffer.from(`\n${last.join("")}`)]);
    const lines = recovered(start, bytes, maxBytes);
    expect(lines.filter(parseEvent)).toEqual([...first, ...last]);
    expect(readFileSync(files.path("done", start.id)).subarray(0, bytes.length).equals(bytes)).toBe(true);
  });
  fc.assert(property, { seed, numRuns: 100 });
});
