import { randomUUID } from "node:crypto";
import { FILES_PATH, SharedFile } from "@muster/connector/protocol";
import { encode } from "next-auth/jwt";
import { hashPassword } from "../../../server/auth/passwords";
import { sessionCookie } from "../../../server/auth/session-cookie";
import { startSession } from "../../../server/auth/sessions";
import type { RunningServer } from "../../../server/main";
import { daysFromNow } from "../../../server/platform/time";
import { type Account, OWNER, until } from "../../fixtures/api";
import { answerAboutChanges, diffEvent } from "../../fixtures/changes";
import { addPerson } from "../../fixtures/in-process-server";
import { PlainAutopilot } from "../../fixtures/plain-autopilot";
import { PlainDevice } from "../../fixtures/plain-device";
import type { Receiver } from "../../fixtures/receiver";
import { type Column, MEMBERS_SECRET, OWNERS_SECRET } from "./columns";

const workspace = "acme";

export interface Credentials {
  headers: Record<string, string>;
  /** What they can show in a device's handshake. */
  secret: string;
}

/** A thread with a message of its creator's, which has a file and has started a run that waits for two answers. */
interface Scene {
  threadId: string;
  messageId: string;
  fileId: string;
  runId: string;
  approvalId: string;
  questionId: string;
}

export interface World {
  callers: Record<Column, Credentials>;
  /** A token of the laptop's owner, with the read scope. */
  readToken: { id: string; token: string };
  receiver: Receiver;
  laptop: PlainDevice;
  userIds: Record<"founder" | "viewer" | "member" | "owner", string>;
  /** The laptop's two agents. */
  shared: { agentId: string };
  unshared: { agentId: string };
  /** The member asks the shared agent in an open thread. */
  open: Scene;
  /** The owner asks the unshared agent in a private thread that only the founder is in too. */
  closed: Scene;
  /** The member asks the shared agent in a private thread that its owner is not in. */
  guest: Scene;
  /** Between the owner and the viewer. */
  direct: { threadId: string };
  /** The owner's, in no thread. */
  job: { runId: string };
  /** A job of the owner that is shared with the workspace. Its review is not. */
  shown: { runId: string };
  /** The member's on the shared agent, in the open thread. */
  ended: { runId: string };
  queued: { runId: string };
  /** The member's, in the open thread. */
  unsent: { fileId: string };
  /** Webhooks: the member's on the shared agent, in the open thread and in their private one, and the owner's private. */
  hooks: Record<"open" | "guest" | "closed", { triggerId: string }>;
  /** On the laptop, where it has paused after its one round. */
  autopilot: { autopilotId: string };
  round: { runId: string };
  invite: { id: string; code: string };
  pairing: { code: string };
}

async function upload({ url, token }: Account, threadId: string, text: string): Promise<string> {
  const init = { method: "POST", headers: { authorization: `Bearer ${token}` }, body: text };
  const response = await fetch(`${url}${FILES_PATH}?threadId=${threadId}&name=notes.txt`, init);
  return SharedFile.parse(await response.json()).id;
}

async function ask({ api }: Account, threadId: string, text: string): Promise<string> {
  return (await api.messages.post.mutate({ threadId, text })).runIds[0] ?? "";
}

async function stage(
  person: Account,
  laptop: PlainDevice,
  thread: { title: string; private?: boolean; userIds?: string[] },
  text: string,
): Promise<Scene> {
  const { id: threadId } = await person.api.threads.create.mutate({ workspace, ...thread });
  await ask(person, threadId, `A remark on ${thread.title}, for @admin and @viewer`);
  const fileId = await upload(person, threadId, thread.title);
  const { id: messageId, runIds } = await person.api.messages.post.mutate({ threadId, text, fileIds: [fileId] });
  const [runId = "", approvalId, questionId] = [runIds[0], randomUUID(), randomUUID()];
  const call = { id: "1", kind: "execute" as const, title: text, command: text, paths: [] };
  const settled = randomUUID();
  await laptop.work(
    runId,
    diffEvent(text),
    { type: "approval", id: settled, call, cwd: "/", reason: "" },
    { type: "answer", id: settled, decision: "allow", by: "Owner" },
    { type: "approval", id: approvalId, call, cwd: "/", reason: "" },
    { type: "question", id: questionId, questions: [{ text, options: [], multiple: false }] },
  );
  return { threadId, messageId, fileId, runId, approvalId, questionId };
}

async function hook(
  { api }: Account,
  agent: string,
  { threadId }: Scene,
  prompt: string,
): Promise<{ triggerId: string }> {
  const target = { type: "agent", agent, prompt } as const;
  const { id } = await api.triggers.create.mutate({
    workspace,
    name: prompt,
    when: { type: "webhook" },
    target,
    threadId,
  });
  return { triggerId: id };
}

/** People come with a browser's cookie, which no workspace or scope confines. */
async function signIn({ services }: RunningServer, { api, token }: Account): Promise<Credentials> {
  const user = await services.db.user.findUniqueOrThrow({ where: { id: (await api.accounts.me.query()).user.id } });
  const sub = await startSession(services.db, user, "");
  const cookie = `${sessionCookie(services).name}=${await encode({ token: { sub }, secret: services.secrets.session })}`;
  return { headers: { cookie }, secret: token };
}

export async function buildWorld(server: RunningServer, receiver: Receiver): Promise<World> {
  const { db } = server.services;
  const founder = await addPerson(server, "Founder", workspace, "owner");
  const outsider = await addPerson(server, "Outsider", "elsewhere", "owner");
  const viewer = await addPerson(server, "Viewer", workspace, "viewer");
  const member = await addPerson(server, "Member", workspace, "member");
  const admin = await addPerson(server, "Admin", workspace, "admin");
  const owner = await addPerson(server, "Owner", workspace, "member");
  await db.user.updateMany({ data: { passwordHash: await hashPassword(OWNER.password) } });
  const idOf = async ({ api }: Account): Promise<string> => (await api.accounts.me.query()).user.id;
  const userIds = {
    founder: await idOf(founder),
    viewer: await idOf(viewer),
    member: await idOf(member),
    owner: await idOf(owner),
  };

  const laptop = await PlainDevice.pair(owner, "Laptop", ["shared", "unshared"]);
  answerAboutChanges(laptop);
  const desktop = await PlainDevice.pair(member, "Desktop", ["other"]);
  const agent = async (name: string): Promise<{ agentId: string }> => ({
    agentId: (await db.agent.findFirstOrThrow({ where: { name } })).id,
  });
  const [shared, unshared] = [await agent("shared"), await agent("unshared")];
  await owner.api.agents.share.mutate({ ...shared, everyone: true });

  const open = await stage(member, laptop, { title: "public" }, "@shared public errand");
  const closed = await stage(
    owner,
    laptop,
    { title: OWNERS_SECRET, private: true, userIds: [userIds.founder] },
    `@unshared ${OWNERS_SECRET}`,
  );
  const guest = await stage(member, laptop, { title: MEMBERS_SECRET, private: true }, "@shared guest errand");
  const comments = [{ path: "a.txt", line: 1, quote: "", text: MEMBERS_SECRET }];
  await db.review.create({
    data: { id: randomUUID(), runId: guest.runId, userId: userIds.member, comments: JSON.stringify(comments) },
  });
  const direct = await owner.api.threads.openDirect.mutate({ workspace, userId: userIds.viewer });
  await ask(owner, direct.id, "A whisper");

  const job = await owner.api.runs.start.mutate({ workspace, agent: "unshared", prompt: OWNERS_SECRET });
  await laptop.work(job.id, diffEvent(OWNERS_SECRET), {
    type: "end",
    status: "completed",
    output: `${OWNERS_SECRET} outcome`,
  });
  const shown = await owner.api.runs.start.mutate({ workspace, agent: "shared", prompt: "A job to show" });
  await laptop.work(shown.id, diffEvent("For all to see"), { type: "end", status: "completed", output: "Done" });
  await owner.api.runs.share.mutate({ runId: shown.id, shared: true });
  const remarks = JSON.stringify([{ path: "a.txt", line: 1, quote: "", text: OWNERS_SECRET }]);
  await db.review.create({ data: { id: randomUUID(), runId: shown.id, userId: userIds.owner, comments: remarks } });
  const ended = await ask(member, open.threadId, "@shared be quick");
  await laptop.work(ended, { type: "end", status: "completed", output: "Done" });
  const otherRun = await ask(member, open.threadId, "@other go on");
  await desktop.work(otherRun, { type: "text", text: "Working" });

  const pilot = new PlainAutopilot(laptop, OWNERS_SECRET);
  await pilot.announce({ state: "paused", pause: { id: randomUUID(), cause: "failed", reason: OWNERS_SECRET } });

  const world: World = {
    autopilot: { autopilotId: (await db.autopilot.findFirstOrThrow()).id },
    round: { runId: await pilot.round({ status: "failed" }) },
    receiver,
    laptop,
    userIds,
    shared,
    unshared,
    open,
    closed,
    guest,
    direct: { threadId: direct.id },
    job: { runId: job.id },
    shown: { runId: shown.id },
    ended: { runId: ended },
    queued: { runId: await ask(member, open.threadId, "@shared queued errand") },
    unsent: { fileId: await upload(member, open.threadId, "A draft") },
    hooks: {
      open: await hook(member, "shared", open, "public chore"),
      guest: await hook(member, "shared", guest, "guest chore"),
      closed: await hook(owner, "unshared", closed, OWNERS_SECRET),
    },
    invite: await founder.api.invites.create.mutate({ workspace, role: "member" }),
    pairing: await owner.api.devices.createPairingCode.mutate({ workspace }),
    readToken: await owner.api.tokens.create.mutate({ workspace, name: "Dashboard", scope: "read" }),
    callers: {
      anonymous: { headers: {}, secret: "" },
      outsider: await signIn(server, outsider),
      viewer: await signIn(server, viewer),
      member: await signIn(server, member),
      admin: await signIn(server, admin),
      owner: await signIn(server, owner),
      device: { headers: { authorization: `Bearer ${laptop.credential}` }, secret: laptop.credential },
      agent: { headers: laptop.headersOf("unshared", closed.runId), secret: laptop.credential },
      other: { headers: desktop.headersOf("other", otherRun), secret: desktop.credential },
    },
  };

  // The courier and the sweep must find nothing left to change.
  const pending = { OR: [{ dispatched: false }, { readAt: null, ask: { settledAt: { not: null } } }] };
  await until(async () => (await db.notification.count({ where: pending })) === 0);
  await founder.api.webhooks.set.mutate({ workspace, url: receiver.url });
  for (const device of [laptop, desktop]) device.disconnect();
  await db.device.updateMany({ data: { lastSeenAt: daysFromNow(1) } });
  return world;
}
