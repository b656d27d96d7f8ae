import { protocol } from "@electric-sql/pglite";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { RequestReader } from "./requests";

const { serialize } = protocol;
const requests = [
  [serialize.startup({ user: "postgres" })],
  [serialize.query("BEGIN")],
  [serialize.parse({ text: "SELECT $1" }), serialize.bind({ values: ["QSH"] }), serialize.execute(), serialize.sync()],
  [serialize.parse({ text: "SELECT 1" }), serialize.flush()],
].map((messages) => Buffer.concat(messages));
const bytes = Buffer.concat(requests);

test("requests come out whole, wherever the bytes were cut", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 1, max: bytes.length - 1 }), { maxLength: 40 }), (cuts) => {
      const starts = [0, ...cuts.sort((a, b) => a - b)];
      const reader = new RequestReader();
      expect(starts.flatMap((start, i) => [...reader.read(bytes.subarray(start, starts[i + 1]))])).toEqual(requests);
    }),
  );
});
