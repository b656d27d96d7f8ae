import { type EventBatch, type JournalSlice, MAX_EVENT_BYTES, RunEvent } from "@muster/connector/protocol";
import * as z from "zod";
import { AppError } from "../../../platform/errors";

/** Far more than a window of the shortest events. Each empty line would otherwise grow into a notice. */
const MAX_LINES = 50_000;
const SHORT_LINE = 200;

export function refuseFlood(slices: JournalSlice[]): void {
  let room = MAX_LINES;
  for (const { lines } of slices) {
    for (let at = lines.indexOf("\n"); at !== -1; at = lines.indexOf("\n", at + 1)) {
      if (--room < 0) throw new AppError("PAYLOAD_TOO_LARGE", `Send at most ${MAX_LINES} events at once.`);
    }
  }
}

function parseLine(line: string): RunEvent {
  try {
    const json: unknown = line.length <= MAX_EVENT_BYTES && JSON.parse(line);
    // Parsing lists every fault, and a long line can have a million.
    if (line.length < SHORT_LINE || z.validate(RunEvent, json)) return RunEvent.parse(json);
  } catch {
    // Replaced below: it keeps its number, so that what follows it still fits.
  }
  return { type: "notice", at: Date.now(), level: "warning", text: "An event could not be read and was left out." };
}

/** Nothing follows a run's first `end`. */
export function parseSlice({ runId, firstSeq, lines }: JournalSlice): EventBatch {
  const events: RunEvent[] = [];
  for (const line of lines.replace(/\n$/, "").split("\n")) {
    const event = parseLine(line);
    events.push(event);
    if (event.type === "end") break;
  }
  return { runId, firstSeq, events };
}
