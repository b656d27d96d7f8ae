import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { readJsonLines } from "./json-lines";

test("a line separator in a string ends no line, wherever the chunks are cut", async () => {
  const values = ["one\u2028two\u2029", "back\\\u2028slash 🙂"];
  const bytes = Buffer.from(values.map((value) => JSON.stringify(value)).join("\n"));
  const lines = [];
  for await (const line of readJsonLines(Readable.from([...bytes].map((byte) => Buffer.of(byte))))) lines.push(line);
  expect(lines.join()).not.toMatch(/[\u2028\u2029]/);
  expect(lines.map((line) => JSON.parse(line))).toEqual(values);
});
