import { acknowledgeWith, createResponder, HEARTBEAT_MS, Watch, type WatchReply } from "@muster/connector/protocol";
import type { Server, Socket } from "socket.io";
import * as z from "zod";
import { authenticate } from "../auth/actors";
import { requireScope } from "../auth/scopes";
import { runsVisibleTo } from "../features/runs/access";
import { threadsVisibleTo, threadToWriteIn } from "../features/threads/access";
import { membershipIn } from "../features/workspaces/access";
import type { Context, Person, Services } from "../platform/context";
import { AppError } from "../platform/errors";
import { type Admission, onAdmitted } from "./admission";
import { dropWhenBehind, limitUnanswered } from "./backpressure";
import { room } from "./rooms";

const MAX_SOCKETS_PER_PERSON = 1000;
const MAX_CALLS = 100;

export const VIEWER_CALLS = {
  watch: { input: Watch, output: z.custom<WatchReply>() },
  typing: { input: z.object({ threadId: z.uuid() }), output: z.null() },
};

/** Browsers bring their cookie; scripts send `auth: { token }`. */
async function admit(services: Services, { handshake }: Socket): Promise<Admission<Person>> {
  const token = z.string().safeParse(handshake.auth.token).data;
  const actor = await authenticate(services, token ? { authorization: token } : handshake.headers);
  return actor?.type === "person" ? { actor } : { refusal: { message: "Sign in, or send a valid API token." } };
}

/** What may be seen of a watch. It keeps to one workspace, so that leaving that workspace ends all of it. */
async function readable(ctx: Context, watch: Watch): Promise<{ workspaceId: string; numbers: WatchReply }> {
  const { db, actor } = ctx;
  const { workspaceId } = await membershipIn(ctx, watch.workspace);
  const select = { id: true, lastSeq: true };
  const byId = (rows: { id: string; lastSeq: number }[]): Record<string, number> =>
    Object.fromEntries(rows.map(({ id, lastSeq }) => [id, lastSeq]));
  const threads = { id: { in: watch.threadIds }, workspaceId, AND: threadsVisibleTo(actor) };
  const runs = { id: { in: watch.runIds }, workspaceId, AND: runsVisibleTo(actor) };
  return {
    workspaceId,
    numbers: {
      threads: byId(await db.thread.findMany({ where: threads, select })),
      runs: byId(await db.run.findMany({ where: runs, select })),
    },
  };
}

function serveViewer(ctx: Context, socket: Socket): void {
  const { userId, credentialId } = ctx.actor;
  const own = [socket.id, room.credential(credentialId), room.person(userId)];
  const report = (error: unknown): void => {
    ctx.log.error(error, "A viewer's request failed");
  };
  socket.data = { userId };
  void socket.join(own);

  let presentIn: string | undefined;
  function moveTo(workspaceId: string | undefined): void {
    if (workspaceId === presentIn) return;
    for (const id of [presentIn, workspaceId])
      if (id) socket.to(room.workspace(id)).emit("change", { topic: "people" });
    presentIn = workspaceId;
  }

  function keepOnly(rooms: string[]): void {
    for (const name of socket.rooms) if (!rooms.includes(name)) void socket.leave(name);
  }

  let latest: Watch | undefined;
  async function watch(wanted: Watch): Promise<WatchReply> {
    latest = wanted;
    const { workspaceId, numbers } = await readable(ctx, wanted).catch((error: unknown) => {
      if (latest === wanted && error instanceof AppError) {
        keepOnly(own);
        moveTo(undefined);
      }
      throw error;
    });
    if (latest !== wanted || !socket.connected) return numbers;
    const rooms = [
      ...own,
      room.workspace(workspaceId),
      room.member(workspaceId, userId),
      ...Object.keys(numbers.threads).map(room.thread),
      ...Object.keys(numbers.runs).map(room.run),
    ];
    const joinsAny = rooms.some((name) => !socket.rooms.has(name));
    keepOnly(rooms);
    await socket.join(rooms);
    moveTo(workspaceId);
    // What was committed before the join, be it an event or a loss of access, did not reach this socket.
    return joinsAny && latest === wanted ? watch(wanted) : numbers;
  }

  async function typing({ threadId }: { threadId: string }): Promise<null> {
    requireScope(ctx.actor, "write");
    await ctx.guards.typing(userId);
    await threadToWriteIn(ctx, threadId);
    socket.to(room.thread(threadId)).emit("typing", { threadId, userId, name: ctx.actor.name });
    return null;
  }
  const respond = createResponder(VIEWER_CALLS, { watch, typing }, report);
  socket.onAny(acknowledgeWith(limitUnanswered(respond, () => MAX_CALLS)));
  dropWhenBehind(socket);

  // Revoking drops the socket at once. This catches expiry, and a revocation that raced the handshake or was lost on its
  // way from another server.
  const recheck = setInterval(() => {
    admit(ctx, socket)
      .then(async (verdict) => ("refusal" in verdict ? socket.disconnect(true) : latest && (await watch(latest))))
      .catch((error: unknown) => error instanceof AppError || report(error));
  }, 2 * HEARTBEAT_MS);
  socket.on("disconnect", () => {
    clearInterval(recheck);
    moveTo(undefined);
  });
}

export function serveViewers(io: Server, services: Services): void {
  onAdmitted(
    services,
    io.of("/"),
    async (socket) => {
      const verdict = await admit(services, socket);
      const open = "actor" in verdict ? socket.nsp.adapter.rooms.get(room.person(verdict.actor.userId)) : undefined;
      if ((open?.size ?? 0) < MAX_SOCKETS_PER_PERSON) return verdict;
      return { refusal: { message: `One person may have ${MAX_SOCKETS_PER_PERSON} sockets open. Close some.` } };
    },
    (socket, actor) => {
      serveViewer({ ...services, actor }, socket);
    },
  );
}
