import type { JobRecords } from "../jobs/records";
import type { RunEvent } from "../protocol";
import { colors, inert } from "./terminal";

function remarkOn(event: RunEvent, shownCalls: Set<string>): string | undefined {
  switch (event.type) {
    case "tool_call":
      if (shownCalls.has(event.call.id)) return undefined;
      shownCalls.add(event.call.id);
      return `→ ${event.call.title}`;
    case "notice":
      return `! ${event.text}`;
    case "handover":
      return `! ${event.from} cannot go on (${event.failure.reason}): ${event.failure.message}\n  ${event.to} takes over.`;
    case "end":
      return event.status === "completed"
        ? undefined
        : `The job ${event.status.replace("_", " ").replace("cancelled", "was cancelled")}.`;
    default:
      return undefined;
  }
}

/** The answer goes to stdout, and what the agent does meanwhile to stderr, so that the answer can be piped. */
export async function printEvents(records: JobRecords, id: string, follow: boolean): Promise<void> {
  const shownCalls = new Set<string>();
  let endsLine = true;
  for await (const event of records.events(id, follow)) {
    if (event.type === "text") {
      process.stdout.write(process.stdout.isTTY ? inert(event.text) : event.text);
      endsLine = event.text.endsWith("\n");
    }
    const remark = remarkOn(event, shownCalls);
    if (!endsLine && (event.type === "end" || event.type === "handover" || (remark && process.stdout.isTTY))) {
      process.stdout.write("\n");
      endsLine = true;
    }
    if (remark) console.error(colors.dim(inert(remark)));
  }
  const failure = records.get(id)?.failure;
  if (failure) console.error(`${colors.red(`${failure.reason}:`)} ${inert(failure.message)}\n${failure.remedy}`);
}
