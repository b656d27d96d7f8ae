import { randomUUID } from "node:crypto";
import { LIVE_STATUSES } from "@muster/connector/protocol";
import type { Bus } from "../../platform/bus";
import type { Firing, FiringSource, Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { hashSecret } from "../../platform/secrets";
import type { AuditActor } from "../audit/record";
import { type AnnouncedRun, announceRun } from "../runs/announce";
import { queueRun } from "../runs/queueing";
import { audienceOf } from "../threads/audience";
import { appendNote } from "../threads/timeline";
import { queueWorkflow } from "../workflows/service";
import { auditTrigger } from "./announce";
import { bodyValue, promptWithBody } from "./body";
import { obstacleTo, refusalOver, type SkipReason } from "./obstacles";
import { inputOf, lockTrigger, type TriggerRow } from "./row";

/** For a webhook whose calls may queue. Any other trigger has one unfinished run at most. */
const MAX_UNFINISHED_RUNS = 20;

export interface Occasion {
  source: FiringSource;
  at: Date;
  /** A second occasion with the same key gets the run of the first. */
  key?: string;
  body?: string;
  /** Who ran it by hand. */
  by?: AuditActor;
}

/** `started` is absent for a repeat. */
export type Fired = { skipped: SkipReason } | { runId: string | null; started?: AnnouncedRun };

/** A streak of skips for one reason is one row, so that they bury no outcome. It uses up no key. */
export async function recordSkip(
  tx: Tx,
  { id: triggerId, revision }: TriggerRow,
  { source, at }: Occasion,
  skipped: SkipReason,
  count = 1,
): Promise<{ skipped: SkipReason }> {
  const last = await tx.firing.findFirst({ where: { triggerId }, orderBy: [{ at: "desc" }, { id: "desc" }] });
  await (last?.skipped === skipped && last.source === source
    ? tx.firing.update({ where: { id: last.id }, data: { at, count: { increment: count } } })
    : tx.firing.create({ data: { triggerId, revision, source, at, skipped, count } }));
  return { skipped };
}

async function reasonToSkip(tx: Tx, trigger: TriggerRow, source: FiringSource): Promise<SkipReason | undefined> {
  const obstacle = trigger.paused && source !== "manual" ? "paused" : obstacleTo(trigger);
  if (obstacle) return obstacle;
  const where = { status: { in: [...LIVE_STATUSES] }, firing: { triggerId: trigger.id } };
  return (await tx.run.count({ where })) >= (trigger.queues ? MAX_UNFINISHED_RUNS : 1) ? "overlap" : undefined;
}

/** The run answers no message and begins no chain: it is shown no history, and a mention in its reply starts nothing. */
function queue(tx: Tx, trigger: TriggerRow, body = ""): Promise<AnnouncedRun> {
  const { workspaceId, threadId, agent, device, project, prompt, workflow } = trigger;
  const request = { id: randomUUID(), workspaceId, threadId, requesterId: trigger.creatorId };
  if (agent)
    return queueRun(tx, { ...request, agent: { ...agent, device }, project, prompt: promptWithBody(prompt, body) });
  const input = body.trim() === "" ? inputOf(trigger) : bodyValue(body);
  return queueWorkflow(tx, { ...request, workflow: { name: workflow ?? "", device }, input });
}

/** Starts the trigger's run or records why not. The caller holds its row, and calls `announceFired` after the commit. */
export async function fire(tx: Tx, trigger: TriggerRow, occasion: Occasion): Promise<Fired> {
  const { id: triggerId, revision, name, threadId } = trigger;
  const { source, at, body, by } = occasion;
  const key = occasion.key && hashSecret(`${source} ${occasion.key}`);
  const bodyHash = hashSecret(body ?? "");
  const earlier = key && (await tx.firing.findUnique({ where: { triggerId_key: { triggerId, key } } }));
  if (earlier) {
    if (earlier.bodyHash === bodyHash) return { runId: earlier.runId };
    throw new AppError("CONFLICT", "That key was already used with another body. Send a new one.");
  }

  const skipped = await reasonToSkip(tx, trigger, source);
  if (skipped) return recordSkip(tx, trigger, occasion, skipped);

  const actor = by ?? { name: source === "schedule" ? "The clock" : "A call" };
  const how = by ? `by ${by.name}` : source === "schedule" ? "by its schedule" : "by a webhook call";
  if (threadId) await appendNote(tx, threadId, `“${name}” was started ${how}.`);
  const started = await queue(tx, trigger, body);
  await tx.firing.create({ data: { triggerId, revision, source, at, key, bodyHash, runId: started.id } });
  await auditTrigger(tx, trigger, actor, "trigger.fired");
  return { runId: started.id, started };
}

/** Counts a retry, which the caller has just queued, as a firing. Throws where one would be skipped. */
export async function fireAgain(
  tx: Tx,
  earlier: Pick<Firing, "triggerId" | "revision">,
  runId: string,
  by: AuditActor,
): Promise<void> {
  const trigger = found(await lockTrigger(tx, earlier.triggerId, {}), "trigger");
  const skipped = await reasonToSkip(tx, trigger, "manual");
  if (skipped) throw refusalOver(skipped);
  await tx.firing.create({ data: { ...earlier, source: "manual", at: new Date(), runId } });
  await auditTrigger(tx, trigger, by, "trigger.fired");
}

export function announceFired(bus: Bus, fired: Fired): void {
  const run = "started" in fired ? fired.started : undefined;
  if (!run) return;
  announceRun(bus, run);
  if (run.thread && run.threadId) bus.announce(audienceOf(run.thread), { topic: "messages", threadId: run.threadId });
}
