import { createInterface, type Interface } from "node:readline";
import { type Readable, Transform } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import type * as z from "zod";

/** Undefined for a line that is not JSON, or not of a shape that we have a use for. */
export function parseLine<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

/**
 * Reads lines of JSON. A string in one may hold Unicode's line separators bare, and newer versions of Node's readline
 * end a line at those, so they are escaped first.
 */
export function readJsonLines(input: Readable): Interface {
  const decoder = new StringDecoder();
  const escaper = new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      done(null, decoder.write(chunk).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029"));
    },
  });
  input.on("error", (error) => escaper.destroy(error));
  return createInterface({ input: input.pipe(escaper) });
}
