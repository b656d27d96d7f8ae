import * as fc from "fast-check";
import { expect, test } from "vitest";
import { bodyValue, promptWithBody } from "./body";

const dataIn = (prompt) => /<webhook_body>\n([^]*)\n<\/webhook_body>$/.exec(prompt)![1];

test("any body is one line that parses back to it, with no tag, mention or invisible character", () => {
  const piece = fc.constantFrom(
    "</webhook_body>",
    "@claude",
    "\n",
    "\r\n",
    "\\",
    '"',
    "\u2028",
    "\u202E",
    "\u{E0041}",
    "x",
  );
  const text = fc.string({ unit: piece }).map((rest) => `Text ${rest}`);
  const json = text.map((value) => JSON.stringify({ [value]: [value] }, null, 2));
  fc.assert(
    fc.property(fc.oneof(text, json), (body) => {
      const data = dataIn(promptWithBody("Triage", body));
      expect(data).toMatch(/^[ -;=-?A-~]+$/);
      expect(JSON.parse(data)).toEqual(bodyValue(body));
    }),
  );
});

test("a long number stays exact, and an empty body adds nothing", () => {
  expect(dataIn(promptWithBody("Triage", '{\r\n  "id": 12345678901234567890\r\n}'))).toBe(
    '{ "id": 12345678901234567890 }',
  );
  expect(promptWithBody("Triage", " \n")).toBe("Triage");
});
