import { randomUUID } from "node:crypto";
import type { EventDraft } from "@muster/connector/protocol";
import type { Db } from "../../../server/platform/database";
import { type Account, newThread } from "../../fixtures/api";
import { PlainDevice } from "../../fixtures/plain-device";
import type { TestServer } from "../../fixtures/server";
import { whileStopped } from "../history";
import { answer, endlessWork, largeDiff, remarks, work } from "./content";

const VARIANTS = 25;
const BATCH = 1000;
/** Older runs have lost their events to retention. */
const WITH_EVENTS = 12_000;

export const END: EventDraft = { type: "end", status: "completed", output: "Done." };

export interface Size {
  messages: number;
  events: number;
  diffLines: number;
  steps: number;
}

/** What there is to look at, by id. */
export interface Scene {
  size: Size;
  thread: string;
  run: string;
  change: string;
  workflow: string;
}

export function take(events: Iterator<EventDraft, never>, count: number): EventDraft[] {
  return Array.from({ length: count }, () => events.next().value);
}

/** Every fifth message is the reply of a run, with a notification. Each message also leaves an entry in the audit log. */
async function seedThread(db: Db, threadId: string, runId: string, messages: number): Promise<void> {
  const variants = Array.from({ length: VARIANTS }, (_, n) => n);
  const logs = variants.map((n) => [...work(n, n + 3), END].map((event, index) => ({ ...event, at: index * 100 })));
  await db.$transaction(
    async (tx) => {
      await tx.$executeRaw`
        CREATE TEMPORARY TABLE said ON COMMIT DROP AS
        SELECT n, gen_random_uuid() AS id, CASE WHEN n % 5 = 0 THEN gen_random_uuid() END AS "runId",
          now() - (${messages}::int - n) * interval '1 minute' AS at, n / 5 % ${VARIANTS}::int + 1 AS variant,
          CASE WHEN n % 5 = 0 THEN (${variants.map(answer)}::text[])[n / 5 % ${VARIANTS}::int + 1]
            ELSE (${variants.flatMap(remarks)}::text[])[n % ${VARIANTS * 4}::int + 1] END AS text,
          n <= ${messages - WITH_EVENTS}::int AS pruned, "workspaceId", "requesterId", "agentId", "deviceId"
        FROM generate_series(1, ${messages}::int) n, "Run" WHERE "Run".id = ${runId}::uuid`;
      await tx.$executeRaw`
        INSERT INTO "Run" (id, "workspaceId", kind, "requesterId", "agentId", "deviceId", "threadId", prompt, summary,
          status, "lastSeq", "isPruned", "inputTokens", "costUsd", "createdAt", "startedAt", "endedAt")
        SELECT "runId", "workspaceId", 'reply', "requesterId", "agentId", "deviceId", ${threadId}::uuid, 'Fix it',
          'Fix invoice ' || n, CASE WHEN n % 50 = 25 THEN 'cancelled' ELSE 'completed' END::"RunStatus",
          (${logs.map((log) => log.length)}::int[])[variant], pruned, 900 * variant, 0.01 * variant, at, at, at
        FROM said WHERE "runId" IS NOT NULL`;
      await tx.$executeRaw`
        INSERT INTO "EventBatch" ("runId", "firstSeq", "lastSeq", events)
        SELECT "runId", 1, (${logs.map((log) => log.length)}::int[])[variant],
          (${logs.map((log) => JSON.stringify(log))}::text[])[variant]
        FROM said WHERE "runId" IS NOT NULL AND NOT pruned`;
      await tx.$executeRaw`
        INSERT INTO "Message" (id, "threadId", seq, kind, text, "userId", "agentId", "runId", "createdAt")
        SELECT id, ${threadId}::uuid, n, 'chat', text, CASE WHEN "runId" IS NULL THEN "requesterId" END,
          CASE WHEN "runId" IS NOT NULL THEN "agentId" END, "runId", at
        FROM said ORDER BY n`;
      await tx.$executeRaw`
        INSERT INTO "Notification" (id, "workspaceId", "userId", kind, "placeId", "runId", dispatched, "createdAt", "readAt")
        SELECT id, "workspaceId", "requesterId", 'run', ${threadId}::uuid, "runId", true, at, at
        FROM said WHERE "runId" IS NOT NULL`;
      await tx.$executeRaw`
        INSERT INTO "AuditEntry" (id, "workspaceId", action, "actorId", "actorName", target, detail, "createdAt")
        SELECT id, "workspaceId", 'token.created', "requesterId", 'Owner', 'Token ' || n, '', at FROM said`;
      await tx.thread.update({ where: { id: threadId }, data: { lastSeq: messages } });
    },
    { timeout: 600_000 },
  );
}

async function seedSteps(db: Db, runId: string, steps: number): Promise<void> {
  await db.run.update({ where: { id: runId }, data: { kind: "workflow" } });
  await db.$executeRaw`
    INSERT INTO "Run" (id, "workspaceId", kind, "requesterId", "agentId", "deviceId", "parentId", prompt, summary, status,
      "createdAt", "startedAt", "endedAt")
    SELECT gen_random_uuid(), "workspaceId", 'step', "requesterId", "agentId", "deviceId", id, '', 'Step ' || n,
      'completed', at, at, at + interval '1 second'
    FROM "Run", generate_series(1, ${steps}::int) n, LATERAL (SELECT now() - (${steps}::int - n) * interval '1 second' AS at) t
    WHERE id = ${runId}::uuid`;
}

/** Adds a thread, a long run, a diff and a workflow of that size to the owner's workspace. */
export async function seedScene(server: TestServer, owner: Account, size: Size): Promise<Scene> {
  const agent = `worker-${size.messages}`;
  const device = await PlainDevice.pair(owner, agent, [agent]);
  async function job(prompt: string, events: EventDraft[]): Promise<string> {
    const id = randomUUID();
    await owner.api.runs.start.mutate({ workspace: owner.workspace, id, agent, prompt });
    for (let from = 0; from < events.length; from += BATCH) await device.work(id, ...events.slice(from, from + BATCH));
    await device.work(id, END);
    return id;
  }
  const scene = {
    size,
    thread: (await newThread(owner, `${size.messages} messages`)).id,
    run: await job("A long run", take(endlessWork(10), size.events)),
    change: await job("A large change", [largeDiff(size.diffLines)]),
    workflow: await job("A workflow", []),
  };
  device.disconnect();
  await whileStopped(server, async (db) => {
    await seedThread(db, scene.thread, scene.run, size.messages);
    await seedSteps(db, scene.workflow, size.steps);
    await db.$executeRaw`VACUUM (ANALYZE)`;
  });
  return scene;
}
