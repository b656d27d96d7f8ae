import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { RunEvent } from "@muster/connector/protocol";
import { type LogSnapshot, RunLog } from "../../app/_lib/live/run-log";
import { listProcesses } from "../../connector/drivers/process-table";
import { type Account, allEvents, textOf } from "../fixtures/api";
import type { Errand, Workload } from "./workload";
import type { World } from "./world";

const times = (lines: string[], id: string): number => lines.filter((line) => line === id).length;

/** A tab keeps the number on events that it read, and has none on those that it was sent. */
function unnumbered(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (key, inner: unknown) => (key === "seq" ? undefined : inner)));
}

function folded(events: RunEvent[]): LogSnapshot {
  const log = new RunLog();
  for (const event of events) log.append(event);
  return log.snapshot();
}

/** What has yet to arrive somewhere, once every run is final. */
export function unsettled({ tabs, machines }: World, { errands }: Workload): string[] {
  return [
    ...errands.flatMap(({ runId }) => (tabs.every((tab) => tab.shown(runId).end) ? [] : `a viewer lacks ${runId}`)),
    ...machines
      .flatMap(({ device }) => readdirSync(join(device.connectorHome, "runs/open")))
      .map((name) => `${name} is still owed`),
  ];
}

function verifyCopies({ tabs }: World, { runId, machine, kind }: Errand, stored: RunEvent[]): void {
  for (const tab of tabs) {
    assert.deepEqual(unnumbered(tab.shown(runId)), unnumbered(folded(stored)), "A viewer differs from the database.");
  }
  const { device } = machine;
  const journal = existsSync(device.journalPath(runId, "done")) ? device.journal(runId, "done") : [];
  const end = stored.at(-1);
  // Stopping a run that is queued or lost is the one case in which the server writes the end.
  const isServers = end?.type === "end" && end.status === "cancelled" && end.durationMs === undefined;
  const [ours, theirs] =
    isServers && (kind === "cancel" || kind === "abandon")
      ? [stored.slice(0, -1), journal.slice(0, stored.length - 1)]
      : [stored, journal];
  assert.deepEqual(unnumbered(ours), theirs, "The database differs from the journal.");
}

function verifyOutcome({ id, kind, machine, count, askedAt, decided }: Errand, stored: RunEvent[]): string {
  const end = stored.at(-1);
  assert(end?.type === "end", "The log has no end.");
  const [prompts, effects] = [times(machine.lines("marks"), id), times(machine.lines("effects"), id)];
  assert(prompts <= 1, `The prompt reached its agent ${prompts} times.`);
  assert(effects <= (kind === "allow" ? 1 : 0), `The command ran ${effects} times.`);
  const numbers = Array.from({ length: count }, (_, index) => `${index + 1} `).join("");
  assert(numbers.startsWith(textOf(stored).slice(0, numbers.length)), "The text is not what the agent said.");

  if (end.status === "completed") {
    assert(prompts === 1 && end.output.startsWith(numbers), "It completed without doing its work.");
    assert.equal(effects, kind === "allow" ? 1 : 0, "An allowed command did not run.");
    const answers = stored.flatMap((event) => (event.type === "answer" ? `${event.id} ${event.decision}` : []));
    const given = kind === "deny" ? "deny" : "allow";
    assert.deepEqual(answers, decided ? [`${decided} ${given}`] : [], "The answer is not the one acknowledged.");
  } else if (end.status === "cancelled") {
    assert(kind === "cancel" || kind === "abandon", "It was cancelled unasked.");
  } else {
    const wasKilled = machine.kills.some((at) => at >= askedAt && at <= end.at);
    assert(end.failure?.reason === "interrupted" && wasKilled, `It failed: ${JSON.stringify(end.failure)}`);
  }
  return end.failure?.reason ?? end.status;
}

async function verifyThread({ api }: Account, threadId: string, posts: { id: string; text: string }[]): Promise<void> {
  const messages = [];
  for (let cursor: number | null | undefined; cursor !== null;) {
    const page = await api.messages.list.query({ threadId, cursor });
    messages.unshift(...page.items);
    cursor = page.nextCursor;
  }
  assert.deepEqual(
    messages.map(({ id, text, run, seq }) => ({ seq, ...(run ? { isReply: true } : { id, text }) })),
    posts.flatMap((post) => [post, { isReply: true }]).map((message, index) => ({ seq: index + 1, ...message })),
    `Thread ${threadId} does not hold each acknowledged message once, with one reply.`,
  );
}

/** Throws at the first broken promise. Returns how many events there were, and runs of each outcome. */
export async function verify(world: World, owner: Account, workload: Workload): Promise<Map<string, number>> {
  const tally = new Map<string, number>();
  const add = (name: string, amount: number): unknown => tally.set(name, (tally.get(name) ?? 0) + amount);
  for (const errand of workload.errands) {
    const stored = await allEvents(owner, errand.runId);
    try {
      verifyCopies(world, errand, stored);
      add("events", stored.length);
      add(verifyOutcome(errand, stored), 1);
    } catch (cause) {
      throw new Error(`Run ${errand.runId} (${errand.kind}) is wrong.`, { cause });
    }
  }
  for (const [threadId, posts] of workload.posts) await verifyThread(owner, threadId, posts);

  const runIds = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await owner.api.runs.list.query({ workspace: owner.workspace, cursor, limit: 500 });
    runIds.push(...page.items.map(({ id }) => id));
    cursor = page.nextCursor;
  }
  assert.deepEqual(runIds.sort(), workload.errands.map(({ runId }) => runId).sort(), "A request made two runs.");
  return tally;
}

/** Whatever a device or a server started has its home or its data folder in its environment. */
export async function leftovers({ machines, dataDir }: World): Promise<number[]> {
  const marks = [`MUSTER_DATA_DIR=${dataDir}`, ...machines.map(({ device }) => `HOME=${device.userHome}`)];
  const tables = await Promise.all(marks.map((mark) => listProcesses(mark)));
  return tables.flat().flatMap(({ marked, pid }) => (marked ? pid : []));
}
