import type { Db } from "../../server/platform/database";

const SLICE = 5000;

/** The owner's workspace, with a device and an agent for the runs to name. */
export async function seedAgent(db: Db): Promise<void> {
  const { workspaceId, userId: ownerId } = await db.membership.findFirstOrThrow();
  const agent = { workspaceId, name: "bench", activeName: "bench", localName: "bench", type: "acp", enabled: true };
  await db.device.create({ data: { workspaceId, ownerId, name: "bench", secretHash: "", agents: { create: agent } } });
}

/**
 * Adds the messages after number `from` up to `to`, a second apart. Every tenth is in one long thread, and the others in
 * threads of ninety. Every fifth is the reply of a run, which leaves a notification that nobody reads.
 */
export async function seedHistory(db: Db, from: number, to: number): Promise<void> {
  for (let done = from; done < to; done += SLICE) {
    await db.$transaction(async (tx) => {
      // Word k comes about 1/k as often as the first, as in real text, out of 50,000.
      await tx.$executeRaw`
        CREATE TEMPORARY TABLE slice ON COMMIT DROP AS
        SELECT n, gen_random_uuid() AS id,
          overlay(md5(CASE WHEN n % 10 = 0 THEN 'long' ELSE (n / 100)::text END) PLACING '40008' FROM 13)::uuid AS "threadId",
          CASE WHEN n % 10 = 0 THEN n / 10 ELSE n % 100 END AS seq,
          CASE WHEN n % 5 = 0 THEN gen_random_uuid() END AS "runId",
          timestamptz '2020-01-01Z' + n * interval '1 second' AS at,
          concat_ws(' ', CASE WHEN n % 2 = 0 THEN 'deploy' ELSE 'review' END,
            (SELECT string_agg('w' || floor(50000 ^ random()) || 'x', ' ') FROM generate_series(n, n + 9)),
            CASE WHEN n % 20 = 0 THEN 'src/billing/invoiceTotal' || n % 997 || '.ts' END,
            CASE WHEN n % 50 = 0 THEN '数据库连接超时' END,
            CASE WHEN n = 7 THEN 'zeppelin' END) AS text,
          agent.id AS "agentId", agent."deviceId", agent."workspaceId", device."ownerId"
        FROM generate_series(${done + 1}::int, ${Math.min(done + SLICE, to)}::int) n,
          "Agent" agent JOIN "Device" device ON device.id = agent."deviceId"`;
      await tx.$executeRaw`
        INSERT INTO "Thread" (id, "workspaceId", "creatorId", title, "lastSeq", "activeAt")
        SELECT "threadId", "workspaceId", "ownerId", 'Thread ' || min(n), max(seq), max(at) FROM slice GROUP BY 1, 2, 3
        ON CONFLICT (id) DO UPDATE SET "lastSeq" = excluded."lastSeq", "activeAt" = excluded."activeAt"`;
      await tx.$executeRaw`
        INSERT INTO "Run" (id, "workspaceId", kind, "requesterId", "agentId", "deviceId", "threadId", prompt, summary,
          status, output, "createdAt", "startedAt", "endedAt")
        SELECT "runId", "workspaceId", 'reply', "ownerId", "agentId", "deviceId", "threadId", text, text,
          CASE WHEN n % 500 = 0 THEN 'failed' ELSE 'completed' END::"RunStatus", text, at, at, at
        FROM slice WHERE "runId" IS NOT NULL`;
      await tx.$executeRaw`
        INSERT INTO "Message" (id, "threadId", seq, kind, text, "userId", "agentId", "runId", "createdAt")
        SELECT id, "threadId", seq, 'chat', text, CASE WHEN "runId" IS NULL THEN "ownerId" END,
          CASE WHEN "runId" IS NOT NULL THEN "agentId" END, "runId", at
        FROM slice ORDER BY n`;
      await tx.$executeRaw`
        INSERT INTO "Notification" (id, "workspaceId", "userId", kind, "placeId", "runId", dispatched, "createdAt")
        SELECT id, "workspaceId", "ownerId", 'run', "threadId", "runId", true, at FROM slice WHERE "runId" IS NOT NULL`;
    });
  }
  await db.$executeRaw`VACUUM (ANALYZE)`;
}
