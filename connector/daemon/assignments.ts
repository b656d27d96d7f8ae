import { setTimeout as sleep } from "node:timers/promises";
import { type AssignedRun, type ClaimedRun, isFinal } from "../protocol";
import { asCheck } from "../runner/changes/check";
import type { RunOrder } from "../runner/order";
import type { Runner } from "../runner/runner";
import type { Config } from "../state/config";
import type { Home } from "../state/home";
import type { ActivePairing } from "../state/pairings";
import type { Connection } from "./connection";
import { registeredWorkflow } from "./driven/registered";
import type { DrivenRegistry } from "./driven/registry";
import { threadClient } from "./thread-client";
import type { Uplink } from "./uplink";

const RETRY_CLAIM_MS = 250;

interface Assignee {
  home: Home;
  pairing: ActivePairing;
  connection: Connection;
  uplink: Uplink;
  runner: Runner;
  driven: DrivenRegistry;
  config(): Config;
}

async function claim(connection: Connection, runId: string, signal: AbortSignal): Promise<ClaimedRun | null> {
  while (!signal.aborted) {
    try {
      return await connection.call("claim", { runId });
    } catch {
      // The claim may have been committed although its reply was lost. Repeating it is safe, and finds out.
      await sleep(RETRY_CLAIM_MS);
    }
  }
  return null;
}

function orderFor(assignee: Assignee, assigned: AssignedRun): RunOrder {
  const { id, kind, agent, threadId, projectKey, worktree, options } = assigned;
  const { pairing, connection } = assignee;
  const { deviceId } = pairing;
  const agentName = assignee.config().agents.find(({ name }) => name === agent)?.workspaces[deviceId] ?? agent;
  const order: RunOrder = {
    id,
    deviceId,
    agent,
    projectKey,
    threadId,
    worktree,
    options: { ...options, kind },
    // A job that is only shown in a thread has fresh context, and takes no turn in its conversation.
    thread:
      threadId && kind === "reply"
        ? threadClient(assignee.home, pairing, { id, threadId, agent, agentName })
        : undefined,
    isHeld: () => !connection.isOnline,
    claim: (signal) => claim(connection, id, signal),
    explainQueue: (reason) => void connection.call("explainQueue", { runId: id, reason }).catch(() => undefined),
    ...(kind === "workflow" && registeredWorkflow(assignee, { id, agent })),
  };
  return kind === "check" ? asCheck(assignee.home, () => assignee.config(), order) : order;
}

/** A run that was started once, as the journal or the server says, is never started again: its journal is sent. */
async function deliverJournal({ pairing, connection, uplink, runner }: Assignee, run: AssignedRun): Promise<void> {
  if (run.status === "queued" && !(await connection.call("claim", { runId: run.id }))) return;
  if (uplink.has(run.id)) return;
  uplink.add(
    runner.journals.recover({ version: 1, id: run.id, at: Date.now(), agent: run.agent, deviceId: pairing.deviceId }),
  );
}

/** Brings the device in line with the server's rows. Safe to repeat, and with a reply that is already out of date. */
export async function reconcile(assignee: Assignee): Promise<void> {
  const { pairing, connection, runner } = assignee;
  const runIds = runner.list().flatMap(({ order }) => (order.deviceId === pairing.deviceId ? order.id : []));
  const assignedRuns = await connection.call("reconcile", { runIds });
  // A run that the server no longer has went with its thread. A job it may not have heard of yet.
  const known = new Set(assignedRuns.map(({ id }) => id));
  for (const id of runIds) {
    if (!known.has(id) && !runner.get(id)?.order.job) runner.get(id)?.stop({ status: "cancelled" });
  }
  for (const assigned of assignedRuns) {
    const run = runner.get(assigned.id);
    if (run) {
      if (run.order.deviceId !== pairing.deviceId) continue;
      if (assigned.cancelRequested || isFinal(assigned.status)) run.stop({ status: "cancelled" });
      for (const { id, answer } of assigned.answers) run.asks?.answer(id, answer);
    } else if (assigned.status === "queued" && !runner.journals.has(assigned.id)) {
      runner.submit(orderFor(assignee, assigned));
    } else if (!isFinal(assigned.status)) {
      await deliverJournal(assignee, assigned);
    }
  }
}
