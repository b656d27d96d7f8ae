import { canPrompt, followJob } from "../jobs/approval-prompt";
import { JobRecords } from "../jobs/records";
import type { RunEvent } from "../protocol";
import type { Home } from "../state/home";
import { colors, inert, mark } from "./terminal";

const WHERE_TO_ANSWER = "Answer in the workspace's Inbox, or in a terminal: agent-connector jobs logs -f";

function remarkOn(event: RunEvent, shownCalls: Set<string>, isPrompted: boolean): string | undefined {
  switch (event.type) {
    case "tool_call":
      if (shownCalls.has(event.call.id)) return undefined;
      shownCalls.add(event.call.id);
      return `→ ${event.call.title}`;
    case "approval":
      shownCalls.add(event.id);
      return isPrompted ? undefined : `? Waiting for approval: ${event.call.title}\n  ${WHERE_TO_ANSWER}`;
    case "answer":
      if (!shownCalls.has(event.id)) return undefined;
      return [
        `${event.decision === "allow" ? "✓ Allowed" : "✗ Denied"}${event.by ? ` by ${event.by}` : ""}.`,
        event.note,
      ]
        .join(" ")
        .trim();
    case "notice":
      return `! ${event.text}`;
    case "diff":
      return `Changed ${event.fileCount} ${event.fileCount === 1 ? "file" : "files"} (+${event.additions} -${event.deletions}).`;
    case "check":
      return event.output.trimEnd();
    case "handover":
      return `! ${event.from} cannot go on (${event.failure.reason}): ${event.failure.message}\n  ${event.to} takes over.`;
    case "end":
      return event.status === "cancelled" ? "The job was cancelled." : undefined;
    default:
      return undefined;
  }
}

/** The answer goes to stdout, and what the agent does meanwhile to stderr, so that the answer can be piped. */
export async function printEvents(home: Home, id: string, follow: boolean): Promise<void> {
  const shownCalls = new Set<string>();
  let endsLine = true;
  for await (const event of followJob(home, id, follow)) {
    if (event.type === "text") {
      process.stdout.write(process.stdout.isTTY ? inert(event.text) : event.text);
      endsLine = event.text.endsWith("\n");
    }
    const remark = remarkOn(event, shownCalls, follow && canPrompt());
    const endsAnswer = event.type === "end" || event.type === "handover";
    // At a terminal, stderr would go on in the middle of the answer's line.
    const interrupts = process.stdout.isTTY && (Boolean(remark) || event.type === "approval");
    if (!endsLine && (endsAnswer || interrupts)) {
      process.stdout.write("\n");
      endsLine = true;
    }
    if (remark) console.error(colors.dim(inert(remark)));
  }
  const { status = "", failure } = new JobRecords(home).get(id) ?? {};
  if (!failure) return;
  console.error(`${mark.bad} The job ${status.replace("_", " ")} (${failure.reason}): ${inert(failure.message)}`);
  console.error(`  ${failure.remedy}`);
  if (failure.reason === "quota") console.error("  To have another agent take over next time, add --fallback NAME.");
}
