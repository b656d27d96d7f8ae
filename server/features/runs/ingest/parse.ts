import { type EventBatch, type JournalSlice, MAX_EVENT_BYTES, RunEvent } from "@muster/connector/protocol";

function parseLine(line: string): RunEvent {
  try {
    if (line.length <= MAX_EVENT_BYTES) return RunEvent.parse(JSON.parse(line));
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
