import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { search } from "../../server/features/search/service";
import { createOwner, newThread } from "../fixtures/api";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { startPostgres } from "../fixtures/postgres";

const workspace = "acme";
const plain = (hit) => hit.snippet.map(({ text, match }) => (match ? `[${text}]` : text)).join("");

describe.each(["embedded", "postgres"])("%s", (database) => {
  let postgres, server, db, owner, member, outsider, thread;
  beforeAll(async () => {
    // Its locale is C, which knows no letter beyond ASCII.
    postgres = database === "postgres" ? await startPostgres() : undefined;
    server = await startInProcess(postgres && { DATABASE_URL: postgres.url });
    db = server.services.db;
    owner = await createOwner(server.url);
    member = await addPerson(server, "Member", workspace, "member");
    outsider = await addPerson(server, "Outsider", "elsewhere", "owner");
    thread = await newThread(owner);
  });
  afterAll(async () => {
    await server.close();
    await postgres?.stop();
  });

  const find = async (query, who = owner) =>
    (await who.api.search.find.query({ workspace: who.workspace, query })).items.map(plain);
  const say = async (text) => (await owner.api.messages.post.mutate({ threadId: thread.id, text })).id;

  test("finds identifiers, paths and text in any script, and marks them", async () => {
    await say("Use parseHTTPHeader() on max_retry_count");
    await say("See src/app/UserProfile.tsx:42");
    await say("数据库连接超时，请用React重试");
    await say("サーバーが起動しません");
    await say("Déjà vu: Привет, ＡＢＣ");
    const cases = {
      parseHTTPHeader: "Use [parseHTTPHeader]() on max_retry_count",
      parsehttpheader: "Use [parseHTTPHeader]() on max_retry_count",
      httpHeader: "Use parse[HTTPHeader]() on max_retry_count",
      "RETRY  head": "Use parseHTTP[Head]er() on max_[retry]_count",
      retry_count: "Use parseHTTPHeader() on max_[retry_count]",
      "userprofile.tsx": "See src/app/[UserProfile.tsx]:42",
      "src\\app": "See [src/app]/UserProfile.tsx:42",
      连接超时: "数据库[连接超时]，请用React重试",
      库: "数据[库]连接超时，请用React重试",
      react: "数据库连接超时，请用[React]重试",
      "サーバー　起動": "[サーバー]が[起動]しません",
      ｻｰﾊﾞｰ: "[サーバー]が起動しません",
      "DEJA привет abc": "[Déjà] vu: [Привет], ＡＢＣ",
    };
    for (const [query, snippet] of Object.entries(cases)) expect.soft(await find(query), query).toEqual([snippet]);
    for (const query of ["count_retry", "app/src", "超时连接", "サーハー", "retry 起動", "'&|!:*\\ (\0", "🙂"]) {
      expect.soft(await find(query), query).toEqual([]);
    }
  });

  test("follows edits, attachments and deletes", async () => {
    const where = { id: await say("a walrus") };
    await db.message.update({ where, data: { text: "a narwhal" } });
    expect([await find("walrus"), await find("narwhal")]).toEqual([[], ["a [narwhal]"]]);
    const file = { threadId: thread.id, uploaderId: randomUUID(), name: "tusk.png", mediaType: "image/png" };
    const { id } = await db.attachment.create({ data: file });
    await db.attachment.update({ where: { id }, data: { messageId: where.id } });
    expect(await find("tusk.png")).toEqual(["a narwhal [tusk.png]"]);
    await db.message.update({ where, data: { deletedAt: new Date() } });
    expect([await find("narwhal"), await find("tusk")]).toEqual([[], []]);

    const doomed = await newThread(owner);
    await doomed.post("a beluga");
    await db.attachment.create({
      data: {
        ...file,
        threadId: doomed.id,
        messageId: (await db.message.findFirst({ where: { threadId: doomed.id } })).id,
      },
    });
    await db.thread.delete({ where: { id: doomed.id } });
    expect(await find("beluga")).toEqual([]);
  });

  test("takes huge and odd messages", async () => {
    const hanzi = Array.from({ length: 199_000 }, (_, i) =>
      String.fromCodePoint(0x4e00 + ((i * i) % 20_011) + (i % 499)),
    );
    const odd = [
      hanzi.join(""),
      "x".repeat(199_000),
      "\u0301\u0316\u05b0".repeat(60_000),
      "ﷺ".repeat(20_000),
      "aB".repeat(90_000),
      "\x01'\\ \u200b",
    ];
    for (const [index, text] of odd.entries()) {
      await db.message.update({ where: { id: await say("draft") }, data: { text: `${text} end${index}` } });
      expect(await find(`end${index}`)).toEqual([expect.stringContaining(`[end${index}]`)]);
    }
  });

  test("pages through a long history, past what the searcher may not read", async () => {
    const { workspaceId, creatorId } = await db.thread.findUnique({ where: { id: thread.id } });
    const device = await db.device.create({ data: { workspaceId, ownerId: creatorId, name: "d", secretHash: "s" } });
    const names = { name: "bot", activeName: "bot", localName: "bot", type: "acp", enabled: true };
    const agent = await db.agent.create({ data: { workspaceId, deviceId: device.id, ...names } });
    const long = await newThread(owner);
    await db.$executeRaw`
      INSERT INTO "Message" (id, "threadId", seq, kind, text)
      SELECT gen_random_uuid(), ${long.id}::uuid, n, 'chat', CASE WHEN n % 500 = 1 THEN 'otter ' || n ELSE 'filler' END
      FROM generate_series(1, 2600) n`;
    const job = { workspaceId, kind: "job", requesterId: creatorId, agentId: agent.id, deviceId: device.id };
    const result = { prompt: "Look", summary: "Look", status: "completed", output: "An otter" };
    await db.run.createMany({ data: Array.from({ length: 30 }, () => ({ id: randomUUID(), ...job, ...result })) });

    const hidden = await newThread(owner);
    await db.thread.update({
      where: { id: hidden.id },
      data: { kind: "private", members: { create: { userId: creatorId } } },
    });
    await hidden.post("A private otter");

    const pages = [];
    for (let cursor; cursor !== null;) {
      const page = await member.api.search.find.query({ workspace, query: "otter", limit: 4, cursor });
      pages.push(page.items.map((hit) => hit.message.seq));
      cursor = page.nextCursor;
    }
    expect(pages).toEqual([
      [2501, 2001, 1501, 1001],
      [501, 1],
    ]);
    expect((await find("otter")).slice(0, 2)).toEqual(["A private [otter]", "An [otter] · Look"]);
    expect(await find("otter", outsider)).toEqual([]);
    await expect(outsider.api.search.find.query({ workspace, query: "otter" })).rejects.toThrow("No such workspace");

    const actor = { type: "agent", agentId: agent.id, workspaceId, threadId: thread.id, may: { mayReadHistory: true } };
    const { items } = await search({ ...server.services, actor }, workspaceId, { query: "otter", limit: 50 });
    expect(items.map((hit) => hit.message?.seq)).toEqual([2501, 2001, 1501, 1001, 501, 1]);
  });
});
