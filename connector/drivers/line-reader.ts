import { createInterface, type Interface } from "node:readline";
import { type Readable, Transform } from "node:stream";
import { StringDecoder } from "node:string_decoder";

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
