import { daemonClient, daemonStatus } from "../../daemon/local/client";
import { describeApproval } from "../../jobs/approval-text";
import { JobRecords } from "../../jobs/records";
import { exact } from "../../jobs/terminal-text";
import type { RunEventOf } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import { type Home, RUN_VARIABLE } from "../../state/home";
import type { Invocation } from "../invocation";
import { hint, mark } from "../terminal";

type Waiting = RunEventOf<"approval"> & { runId: string };

async function waitingApprovals(home: Home): Promise<Waiting[]> {
  const records = new JobRecords(home);
  const open = new Map<string, Waiting>();
  for (const { id: runId, status } of (await daemonStatus(home))?.runs ?? []) {
    if (status !== "waiting") continue;
    for await (const event of records.events(runId, false)) {
      if (event.type === "approval") open.set(event.id, { ...event, runId });
      if (event.type === "answer") open.delete(event.id);
    }
  }
  return [...open.values()];
}

export async function approve({
  home,
  terminal,
  args: [given],
  options: { deny, note },
}: Invocation<{ deny?: boolean; note?: string }>): Promise<void> {
  const waiting = await waitingApprovals(home);
  const prefix = given?.trim().toLowerCase();
  if (!prefix) {
    const entries = waiting.map((approval) => `${approval.id.slice(0, 8)}  ${describeApproval(approval)}\n`);
    const next = waiting.length > 0 ? `Answer one: ${hint("workflows approve ID [--deny]")}` : "Nothing is waiting.";
    terminal.result(waiting, [...entries, next]);
    return;
  }
  const [approval, second] = waiting.filter(({ id }) => id.startsWith(prefix));
  if (second) throw new ConnectorError("usage", `Several approvals begin with ${prefix}. Give more of the id.`);
  if (!approval) {
    throw new ConnectorError("not_found", `No approval ${prefix} is waiting. See: agent-connector workflows approve`);
  }
  const { id, runId, call } = approval;
  const answer = { decision: deny ? ("deny" as const) : ("allow" as const), note };
  await daemonClient(home)("answerApproval", { runId, id, answer, token: process.env[RUN_VARIABLE] });
  terminal.result({ id, runId, ...answer }, `${mark.good} ${deny ? "Denied" : "Allowed"}: ${exact(call.title)}`);
}
