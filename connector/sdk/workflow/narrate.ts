import { canPrompt, followJob } from "../../jobs/approval-prompt";
import { inert } from "../../jobs/terminal-text";
import type { RunEvent } from "../../protocol";
import type { Home } from "../../state/home";

const PROGRESS_EVERY_MS = 2000;

/** Tells a workflow's terminal how it is going, on stderr, and puts approvals to a person who is there. */
export async function narrate(home: Home, runId: string): Promise<void> {
  let lastProgressAt = 0;

  function remarkOn(event: RunEvent): string | undefined {
    if (event.type === "notice") return event.text;
    if (event.type === "approval" && !canPrompt()) {
      const how = `Answer in the Inbox, or run: agent-connector workflows approve ${event.id.slice(0, 8)}`;
      return `Waiting for approval: ${event.call.title}\n${how}`;
    }
    if (event.type !== "progress") return undefined;
    const { label, done, total, at } = event;
    if (done > 0 && done < total && at - lastProgressAt < PROGRESS_EVERY_MS) return undefined;
    lastProgressAt = at;
    return `${label}: ${done} of ${total}`;
  }

  for await (const event of followJob(home, runId, true)) {
    const remark = remarkOn(event);
    if (remark) console.error(inert(remark));
  }
}
