import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient, createOwner, invite, newThread, OWNER, until } from "../fixtures/api";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { startPostgres } from "../fixtures/postgres";
import { TestViewer } from "../fixtures/viewer";

const workspace = "acme";
const PAST = new Date(0);
let postgres, server, db, owner, anonymous;
beforeAll(async () => {
  // The embedded database has one connection, so nothing would race in it.
  postgres = await startPostgres();
  server = await startInProcess({ DATABASE_URL: postgres.url });
  db = server.services.db;
  owner = await createOwner(server.url);
  anonymous = apiClient(server.url);
});
afterAll(async () => {
  await server.close();
  await postgres.stop();
});

const idOf = async ({ api }) => (await api.accounts.me.query()).user.id;
const codeFor = async (role, from = owner) => (await from.api.invites.create.mutate({ workspace, role })).code;
const accept = (code, email, password = OWNER.password) =>
  anonymous.invites.accept.mutate({ code, email, password, name: "Sam Example", issueToken: true });

test("an invitation admits one person, also when two race, and namesakes get their own handles", async () => {
  const code = await codeFor("member");
  const results = await Promise.allSettled([accept(` ${code}\n`, "a@example.com"), accept(code, "b@example.com")]);
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await db.user.count({ where: { name: "Sam Example" } })).toBe(1);
  await accept(await codeFor("viewer"), "c@example.com");
  expect((await owner.api.members.list.query({ workspace })).items).toMatchObject([
    { handle: "owner", role: "owner" },
    { handle: "sam", role: "member" },
    { handle: "sam-2", role: "viewer" },
  ]);
});

test("an invitation ends when it expires, is revoked, or its creator loses the right to it", async () => {
  const admin = await addPerson(server, "Inviter", workspace, "admin");
  const orphaned = await codeFor("member", admin);
  const [expired, revoked] = await Promise.all(
    [1, 2].map(() => owner.api.invites.create.mutate({ workspace, role: "member" })),
  );
  await db.invite.update({ where: { id: expired.id }, data: { expiresAt: PAST } });
  await owner.api.invites.revoke.mutate({ inviteId: revoked.id });
  expect((await owner.api.invites.list.query({ workspace })).items).toMatchObject([{ creator: { name: "Inviter" } }]);
  await owner.api.members.setRole.mutate({ workspace, userId: await idOf(admin), role: "member" });
  for (const code of [orphaned, expired.code, revoked.code]) {
    await expect(accept(code, "late@example.com")).rejects.toThrow("used, expired or revoked");
  }
});

test("someone with an account must prove it, and a failure leaves the invitation open", async () => {
  const other = await addPerson(server, "Other", "elsewhere", "owner");
  const { code } = await other.api.invites.create.mutate({ workspace: "elsewhere", role: "viewer" });
  await expect(accept(code, OWNER.email, "not the password")).rejects.toThrow("already has an account");
  const { token } = await accept(code, OWNER.email.toUpperCase());
  expect(await apiClient(server.url, token).accounts.me.query()).toMatchObject({
    user: { name: OWNER.name },
    workspaces: [{ slug: "elsewhere", role: "viewer" }],
  });
  const again = await codeFor("viewer");
  await expect(accept(again, OWNER.email)).rejects.toThrow("already in Acme");
  expect((await anonymous.invites.preview.query({ code: again })).role).toBe("viewer");
});

test("nobody reaches above their own role", async () => {
  const [admin, member] = [
    await addPerson(server, "Admin", workspace, "admin"),
    await addPerson(server, "Member", workspace, "member"),
  ];
  const [ownerId, adminId] = [await idOf(owner), await idOf(admin)];
  await expect(codeFor("owner", admin)).rejects.toThrow("above yours");
  await expect(admin.api.members.setRole.mutate({ workspace, userId: adminId, role: "owner" })).rejects.toThrow(
    "above yours",
  );
  await expect(admin.api.members.remove.mutate({ workspace, userId: ownerId })).rejects.toThrow("above yours");
  await expect(codeFor("viewer", member)).rejects.toThrow("owner or admin, and yours is member");
  await expect(member.api.members.remove.mutate({ workspace, userId: adminId })).rejects.toThrow("owner or admin");
  await member.api.members.leave.mutate({ workspace });
  await expect(member.api.accounts.me.query()).rejects.toThrow("Sign in");
});

test("the last owner stays, also when two leave at once", async () => {
  const owners = [
    await addPerson(server, "First", "pair", "owner"),
    await addPerson(server, "Second", "pair", "owner"),
  ];
  const results = await Promise.allSettled(owners.map(({ api }) => api.members.leave.mutate({ workspace: "pair" })));
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const last = owners[results.findIndex(({ status }) => status === "rejected")];
  const demotion = last.api.members.setRole.mutate({ workspace: "pair", userId: await idOf(last), role: "admin" });
  await expect(demotion).rejects.toThrow("needs an owner");
});

test("a viewer reads and starts nothing", async () => {
  const { api } = await addPerson(server, "Viewer", workspace, "viewer");
  const { id: threadId } = await newThread(owner);
  expect((await api.messages.list.query({ threadId })).items).toEqual([]);
  const attempts = await Promise.allSettled([
    api.messages.post.mutate({ threadId, text: "hi" }),
    api.threads.create.mutate({ workspace, title: "Mine" }),
    api.runs.start.mutate({ workspace, agent: "any", prompt: "hi" }),
    api.devices.createPairingCode.mutate({ workspace }),
  ]);
  expect(attempts.map(({ reason }) => reason?.data.code)).toEqual(Array(4).fill("FORBIDDEN"));
});

test("presence follows the socket, and removal drops it with all that the person held", async () => {
  const leaver = await invite(owner, "Leaver", "member");
  const userId = await idOf(leaver);
  const listed = async () => (await owner.api.members.list.query({ workspace })).items.find(({ id }) => id === userId);
  const newCode = async () => (await leaver.api.devices.createPairingCode.mutate({ workspace })).code;
  const { credential } = await anonymous.devices.pair.mutate({ code: await newCode(), name: "laptop" });
  const unused = await newCode();
  const thread = await owner.api.threads.create.mutate({ workspace, title: "Plans", private: true, userIds: [userId] });

  const watcher = await TestViewer.open(owner);
  expect((await listed()).online).toBe(false);
  const viewer = await TestViewer.open(leaver, [thread.id]);
  await until(() => watcher.changes.some(({ topic }) => topic === "people"));
  expect((await listed()).online).toBe(true);

  await Promise.all([once(viewer.socket, "disconnect"), owner.api.members.remove.mutate({ workspace, userId })]);
  expect(await listed()).toBeUndefined();
  expect(await db.threadMember.count({ where: { userId } })).toBe(0);
  await expect(anonymous.devices.pair.mutate({ code: unused, name: "again" })).rejects.toThrow("wrong, used or older");
  await expect(apiClient(server.url, credential).devices.unpairSelf.mutate()).rejects.toThrow("paired device");
  // Coming back revives nothing.
  await invite(owner, "Leaver", "member");
  await expect(leaver.api.accounts.me.query()).rejects.toThrow("Sign in");
  watcher.socket.close();
});

test("a token keeps to its scope and its time, and what it creates ends with it", async () => {
  const mint = async (from, input) => {
    const minted = await from.api.tokens.create.mutate({ workspace, name: "Script", ...input });
    return { ...minted, api: apiClient(server.url, minted.token) };
  };
  const [read, write] = [await mint(owner, { scope: "read" }), await mint(owner, {})];
  await read.api.threads.list.query({ workspace });
  await expect(read.api.threads.create.mutate({ workspace, title: "x" })).rejects.toThrow("write scope");
  await write.api.threads.create.mutate({ workspace, title: "x" });
  await expect(mint(write, { scope: "admin" })).rejects.toThrow("admin scope");
  await expect(codeFor("viewer", write)).rejects.toThrow("admin scope");
  await db.apiToken.update({ where: { id: write.id }, data: { expiresAt: PAST } });
  await expect(write.api.accounts.me.query()).rejects.toThrow("Sign in");

  const parent = await mint(owner, { scope: "admin", days: 2 });
  await expect(mint(parent, { days: 3 })).rejects.toThrow("outlives");
  const child = await mint(parent, {});
  expect(child.expiresAt).toBe(parent.expiresAt);
  const viewer = await TestViewer.open({ ...owner, token: child.token });
  await Promise.all([once(viewer.socket, "disconnect"), owner.api.tokens.revoke.mutate({ tokenId: parent.id })]);
  await expect(child.api.accounts.me.query()).rejects.toThrow("Sign in");
});

test("the audit log is append-only, and its export keeps formulas as text", async () => {
  await expect(db.auditEntry.updateMany({ data: { target: "" } })).rejects.toThrow("append-only");
  await expect(db.auditEntry.deleteMany()).rejects.toThrow("append-only");
  await expect(db.$executeRaw`TRUNCATE "AuditEntry"`).rejects.toThrow("append-only");

  const auditor = await addPerson(server, "Auditor", "audited", "owner");
  const query = { workspace: "audited", subject: "token", limit: 1 };
  await auditor.api.tokens.create.mutate({ workspace: "audited", name: '=SUM(1,"2")' });
  const first = await auditor.api.audit.export.query(query);
  const second = await auditor.api.audit.export.query({ ...query, cursor: first.nextCursor });
  expect(second.nextCursor).toBeNull();
  expect((first.csv + second.csv).split("\n")).toEqual([
    expect.stringMatching(/^\uFEFF"time","action"/),
    expect.stringContaining(`"Tests","'=SUM(1,""2"")"`),
    expect.stringContaining('"token.created","Auditor"'),
    "",
  ]);
});
