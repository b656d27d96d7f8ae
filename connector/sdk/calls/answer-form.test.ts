import { expect, test } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import * as z3 from "zod/v3";
import { answerForm } from "./answer-form";
import { jsonIn } from "./json-answer";

test.each([
  ['\uFEFF {"a": 1}\r\n', { a: 1 }],
  ["null", null],
  ['{"code": "```js\\nx\\n```"}', { code: "```js\nx\n```" }],
  ["For example:\n```\n[0]\n```\nSo:\r\n```JSON\r\n[1]\r\n```\r\nDone.", [1]],
  ['<think>Is it {"a": 0}?</think>{"a": 1}', { a: 1 }],
  ['It is {"a": {"b": 1}}, I think.', { a: { b: 1 } }],
  ['```json\n{"a": 0}\n```\nFinal:\n{"a": 1}', { a: 1 }],
  ['```json\n{"a": 1}\n```\nTo try it:\n```sh\nnpm test\n```', { a: 1 }],
  ['```json\n["a"]\n```\n\nSources:\n[1]', ["a"]],
  ['```json\n["a"]\n```\nThe tests said:\n```\n3 passed\n```', ["a"]],
  ['I read [the file].\n\n{"a": 1}', { a: 1 }],
])("the JSON in %j is found", (answer, value) => {
  expect(jsonIn(answer)).toEqual({ value });
});

test.each([
  "",
  "Sorry.",
  '{"a": {"b": 1}',
  '[\n{"a": 1},\n{"a": 2}',
  '```json\n{"a": 1}\n```\n```json\n{"a": 2,}\n```',
  "As [1] shows, it is empty.",
])("no part of %j passes for the answer", (answer) => {
  expect(jsonIn(answer)).toBeUndefined();
});

test.each([
  ["Zod 4", z.object({ size: z.enum(["s", "l"]) })],
  ["Zod Mini", mini.object({ size: mini.enum(["s", "l"]) })],
  ["Zod 3", z3.object({ size: z3.enum(["s", "l"]) })],
  ["JSON Schema", { properties: { size: { enum: ["s", "l"] } } }],
  ["JSON Schema 2020-12", z.toJSONSchema(z.object({ size: z.enum(["s", "l"]) }))],
])("a schema of %s is shown to the model and checks its answer", async (_name, schema) => {
  const form = await answerForm(schema);
  expect(form.schema).toContain('["s","l"]');
  expect(await form.read('{"size": "s"}')).toEqual({ value: { size: "s" } });
  expect((await form.read('{"size": "m"}')).problem).toMatch(/fails the schema: size: /);
});
