import type { Db, Tx } from "../../server/platform/database";

const SLICE = 50_000;
const SENTENCES = 9973;

/** The owner's workspace, with a device and an agent for the runs to name. */
export async function seedAgent(db: Db): Promise<void> {
  const { workspaceId, userId: ownerId } = await db.membership.findFirstOrThrow({ where: { role: "owner" } });
  const agent = { workspaceId, name: "bench", activeName: "bench", localName: "bench", type: "acp", enabled: true };
  await db.device.create({ data: { workspaceId, ownerId, name: "bench", secretHash: "", agents: { create: agent } } });
}

/** Cutting a text into terms is most of what a message costs, so messages are put together from parts that are cut once. */
async function writeParts(tx: Tx): Promise<void> {
  // Word k comes about 1/k as often as the first, as in real text, out of 50,000.
  await tx.$executeRaw`
    CREATE TEMPORARY TABLE sentence ON COMMIT DROP AS SELECT k, text, search_terms(text) AS terms FROM (
      SELECT k, (SELECT string_agg('w' || floor(50000 ^ random()) || 'x', ' ') FROM generate_series(k, k + 9)) AS text
      FROM generate_series(0, ${SENTENCES}::int - 1) k OFFSET 0) words`;
  await tx.$executeRaw`
    CREATE TEMPORARY TABLE opening ON COMMIT DROP AS SELECT k, text, search_terms(text) AS terms FROM (
      SELECT k, concat_ws(' ', CASE WHEN k % 2 = 0 THEN 'deploy' ELSE 'review' END,
        CASE WHEN k % 20 = 0 THEN 'src/billing/invoiceTotal' || k || '.ts' END,
        CASE WHEN k % 50 = 0 THEN '数据库连接超时' END) AS text
      FROM generate_series(0, 999) k) words`;
}

async function writeSlice(tx: Tx, first: number, last: number): Promise<void> {
  await tx.$executeRaw`
    CREATE TEMPORARY TABLE slice AS
    SELECT n, gen_random_uuid() AS id,
      overlay(md5(CASE WHEN n % 10 = 0 THEN 'long' ELSE (n / 100)::text END) PLACING '40008' FROM 13)::uuid AS "threadId",
      CASE WHEN n % 10 = 0 THEN n / 10 ELSE n % 100 END AS seq,
      CASE WHEN n % 5 = 0 THEN gen_random_uuid() END AS "runId",
      timestamptz '2020-01-01Z' + n * interval '1 second' AS at,
      concat_ws(' ', opening.text, sentence.text, CASE WHEN n = 7 THEN 'zeppelin' END) AS text,
      opening.terms || sentence.terms || CASE WHEN n = 7 THEN search_terms('zeppelin') ELSE '' END AS terms,
      agent.id AS "agentId", agent."deviceId", agent."workspaceId", device."ownerId"
    FROM generate_series(${first}::int, ${last}::int) n
      JOIN opening ON opening.k = n % 1000 JOIN sentence ON sentence.k = n % ${SENTENCES}::int,
      "Agent" agent JOIN "Device" device ON device.id = agent."deviceId"
    WHERE agent.name = 'bench' ORDER BY n`;
  await tx.$executeRaw`
    INSERT INTO "Thread" (id, "workspaceId", "creatorId", title, "lastSeq", "activeAt")
    SELECT "threadId", "workspaceId", "ownerId", 'Thread ' || min(n), max(seq), max(at) FROM slice GROUP BY 1, 2, 3
    ON CONFLICT (id) DO UPDATE SET "lastSeq" = excluded."lastSeq", "activeAt" = excluded."activeAt"`;
  await tx.$executeRaw`
    INSERT INTO "Run" (id, "workspaceId", kind, "requesterId", "agentId", "deviceId", "threadId", prompt, summary,
      status, output, "inputTokens", "outputTokens", "costUsd", "createdAt", "startedAt", "endedAt")
    SELECT "runId", "workspaceId", 'reply', "ownerId", "agentId", "deviceId", "threadId", text, text,
      CASE WHEN n % 500 = 0 THEN 'failed' ELSE 'completed' END::"RunStatus", text, 1000, 100, 0.01, at, at, at
    FROM slice WHERE "runId" IS NOT NULL`;
  await tx.$executeRaw`
    INSERT INTO "Message" (id, "threadId", seq, kind, text, "userId", "agentId", "runId", "createdAt")
    SELECT id, "threadId", seq, 'chat', text, CASE WHEN "runId" IS NULL THEN "ownerId" END,
      CASE WHEN "runId" IS NOT NULL THEN "agentId" END, "runId", at
    FROM slice`;
  await tx.$executeRaw`
    INSERT INTO "SearchEntry" ("workspaceId", "threadId", "messageId", terms)
    SELECT "workspaceId", "threadId", id, terms FROM slice`;
  await tx.$executeRaw`
    INSERT INTO "Notification" (id, "workspaceId", "userId", kind, "placeId", "runId", dispatched, "createdAt")
    SELECT id, "workspaceId", "ownerId", 'run', "threadId", "runId", true, at FROM slice WHERE "runId" IS NOT NULL`;
  await tx.$executeRaw`
    INSERT INTO "AuditEntry" (id, "workspaceId", action, "actorId", "actorName", target, detail, "createdAt")
    SELECT id, "workspaceId", CASE WHEN n = 1 THEN 'device.paired' ELSE 'account.signed_in' END, "ownerId", 'Owner',
      'Owner', text, at
    FROM slice WHERE n % 10 = 1`;
  // A year of days for each of ever more people.
  await tx.$executeRaw`
    INSERT INTO "UsageDay"
    SELECT "workspaceId", current_date - n / 10 % 365, "agentId", md5((n / 3650)::text)::uuid, 2, 2, 2, 2000, 200, 0.02
    FROM slice WHERE n % 10 = 0`;
  await tx.$executeRaw`DROP TABLE slice`;
}

/**
 * Adds the messages after number `from` up to `to`, a second apart. Every tenth is in one long thread, and the others in
 * threads of ninety. Every fifth is the reply of a run, which leaves a notification that nobody reads. The audit log and
 * the daily usage get a row for every tenth.
 */
export async function seedHistory(db: Db, from: number, to: number): Promise<void> {
  async function write(tx: Tx): Promise<void> {
    // No triggers, and no checks of foreign keys.
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    await tx.$executeRaw`ALTER INDEX "SearchEntry_terms_idx" SET (gin_pending_list_limit = 65536)`;
    await writeParts(tx);
    for (let done = from; done < to; done += SLICE) await writeSlice(tx, done + 1, Math.min(done + SLICE, to));
    await tx.$executeRaw`ALTER INDEX "SearchEntry_terms_idx" SET (gin_pending_list_limit = 256)`;
  }
  await db.$transaction(write, { timeout: 3600_000 });
  await db.$executeRaw`VACUUM (ANALYZE)`;
}

/** Gives the ten oldest runs to another member and their own agent, as jobs: the hardest to find for a filter. */
export async function seedRarities(db: Db): Promise<void> {
  const { workspaceId, userId } = await db.membership.findFirstOrThrow({ where: { role: "member" } });
  const { id: deviceId } = await db.device.create({
    data: { workspaceId, ownerId: userId, name: "rare", secretHash: "rare" },
  });
  const { id: agentId } = await db.agent.create({
    data: { workspaceId, deviceId, name: "rare", activeName: "rare", localName: "rare", type: "acp", enabled: true },
  });
  const oldest = await db.run.findMany({ select: { id: true }, orderBy: { createdAt: "asc" }, take: 10 });
  await db.run.updateMany({
    where: { id: { in: oldest.map(({ id }) => id) } },
    data: { kind: "job", requesterId: userId, agentId, deviceId },
  });
}

/** Makes the log of the newest run `events` long, in a row each, as a slow stream leaves them. */
export async function seedLongRun(db: Db, events: number): Promise<void> {
  const { id } = await db.run.findFirstOrThrow({ select: { id: true }, orderBy: { createdAt: "desc" } });
  await db.$executeRaw`
    INSERT INTO "EventBatch" ("runId", "firstSeq", "lastSeq", events)
    SELECT ${id}::uuid, n, n, json_build_array(json_build_object('type', 'text', 'at', n, 'text', repeat('word ', 40)))
    FROM generate_series(1, ${events}::int) n`;
  await db.run.update({ where: { id }, data: { lastSeq: events } });
  await db.$executeRaw`VACUUM (ANALYZE) "EventBatch"`;
}
