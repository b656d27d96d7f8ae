import type { Duplex } from "node:stream";
import * as z from "zod";
import { parseLine, readJsonLines } from "../../platform/json-lines";

/** What a connection to the daemon is upgraded to, to carry any number of calls at once as lines of JSON. */
export const FRAME_PROTOCOL = "muster-calls";

/** A request, which has a name, or the reply with the same number. */
const Frame = z.object({ number: z.int(), name: z.string().optional(), body: z.unknown() });
type Frame = z.infer<typeof Frame>;

/** Returns the function that sends a frame. A connection that fails just closes. */
export function exchangeFrames(socket: Duplex, onFrame: (frame: Frame) => void): (frame: Frame) => void {
  readJsonLines(socket)
    .on("error", () => socket.destroy())
    .on("close", () => socket.destroy())
    .on("line", (line) => {
      const frame = parseLine(Frame, line);
      if (frame) onFrame(frame);
    });
  return (frame) => {
    if (!socket.writable) return;
    // The frames of one tick share a write.
    socket.cork();
    socket.write(`${JSON.stringify(frame)}\n`);
    process.nextTick(() => socket.uncork());
  };
}
