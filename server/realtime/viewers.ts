import { acknowledgeWith, createResponder, HEARTBEAT_MS, Watch, type WatchReply } from "@muster/connector/protocol";
import type { Server, Socket } from "socket.io";
import * as z from "zod";
import { authenticate } from "../auth/actors";
import { runsVisibleTo } from "../features/runs/access";
import { threadsVisibleTo } from "../features/threads/access";
import { membershipIn } from "../features/workspaces/access";
import type { Context, Person, Services } from "../platform/context";
import { type Admission, onAdmitted } from "./admission";
import { room } from "./rooms";

const VIEWER_CALLS = { watch: { input: Watch, output: z.custom<WatchReply>() } };

/** Browsers bring their cookie; scripts send `auth: { token }`. */
async function admit(services: Services, { handshake }: Socket): Promise<Admission<Person>> {
  const token = z.string().safeParse(handshake.auth.token).data;
  const actor = await authenticate(services, token ? { authorization: token } : handshake.headers);
  return actor?.type === "person" ? { actor } : { refusal: { message: "Sign in, or send a valid API token." } };
}

async function latestNumbers({ db, actor }: Context, { threadIds, runIds }: Watch): Promise<WatchReply> {
  const select = { id: true, lastSeq: true };
  const byId = (rows: { id: string; lastSeq: number }[]): Record<string, number> =>
    Object.fromEntries(rows.map(({ id, lastSeq }) => [id, lastSeq]));
  return {
    threads: byId(await db.thread.findMany({ where: { id: { in: threadIds }, ...threadsVisibleTo(actor) }, select })),
    runs: byId(await db.run.findMany({ where: { id: { in: runIds }, ...runsVisibleTo(actor) }, select })),
  };
}

function serveViewer(ctx: Context, socket: Socket): void {
  const own = [socket.id, room.credential(ctx.actor.credentialId), room.user(ctx.actor.userId)];
  const report = (error: unknown): void => {
    ctx.log.error(error, "A viewer's request failed");
  };
  void socket.join(own);

  let latest: Watch | undefined;
  async function watch(wanted: Watch): Promise<WatchReply> {
    latest = wanted;
    const { workspaceId } = await membershipIn(ctx, wanted.workspace);
    const visible = await latestNumbers(ctx, wanted);
    if (latest !== wanted || !socket.connected) return visible;
    const rooms = [
      ...own,
      room.workspace(workspaceId),
      ...Object.keys(visible.threads).map(room.thread),
      ...Object.keys(visible.runs).map(room.run),
    ];
    const joinsAny = rooms.some((name) => !socket.rooms.has(name));
    for (const name of socket.rooms) if (!rooms.includes(name)) void socket.leave(name);
    await socket.join(rooms);
    // What was committed before the join was not broadcast to this socket, so the numbers must cover it.
    return joinsAny ? latestNumbers(ctx, wanted) : visible;
  }
  socket.onAny(acknowledgeWith(createResponder(VIEWER_CALLS, { watch }, report)));

  // Revoking drops the socket at once. This catches expiry, and a revocation that raced the handshake.
  const recheck = setInterval(() => {
    admit(ctx, socket).then((verdict) => "refusal" in verdict && socket.disconnect(true), report);
  }, 2 * HEARTBEAT_MS);
  socket.on("disconnect", () => {
    clearInterval(recheck);
  });
}

export function serveViewers(io: Server, services: Services): void {
  onAdmitted(
    services,
    io.of("/"),
    (socket) => admit(services, socket),
    (socket, actor) => {
      serveViewer({ ...services, actor }, socket);
    },
  );
}
