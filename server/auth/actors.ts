import type { IncomingHttpHeaders } from "node:http";
import { AGENT_NAME_HEADER, AgentName, RUN_ID_HEADER } from "@muster/connector/protocol";
import * as z from "zod";
import type { Actor, AgentActor, DeviceActor, Person, Services } from "../platform/context";
import { AppError } from "../platform/errors";
import { hashSecret } from "../platform/secrets";
import { sessionIdFrom } from "./session-cookie";

export const API_TOKEN_PREFIX = "mst_";
export const DEVICE_CREDENTIAL_PREFIX = "msd_";

const LAST_USE_PRECISION_MS = 60_000;
const withUser = { id: true, user: { select: { id: true, name: true, handle: true } } } as const;

function person({ id, user }: { id: string; user: { id: string; name: string; handle: string } }): Person {
  return { type: "person", userId: user.id, name: user.name, handle: user.handle, credentialId: id };
}

async function personByCookie(services: Services, headers: IncomingHttpHeaders): Promise<Person | null> {
  const id = await sessionIdFrom(services, headers);
  if (!id) return null;
  const session = await services.db.session.findUnique({
    where: { id, expiresAt: { gt: new Date() } },
    select: withUser,
  });
  return session && person(session);
}

async function personByToken({ db }: Services, secret: string): Promise<Person | null> {
  const token = await db.apiToken.findUnique({
    where: { secretHash: hashSecret(secret), expiresAt: { gt: new Date() } },
    select: { ...withUser, lastUsedAt: true, name: true, workspaceId: true, scope: true, expiresAt: true },
  });
  if (!token) return null;
  if (Date.now() - (token.lastUsedAt?.getTime() ?? 0) > LAST_USE_PRECISION_MS) {
    await db.apiToken.updateMany({ where: { id: token.id }, data: { lastUsedAt: new Date() } });
  }
  const { name, workspaceId, scope, expiresAt } = token;
  return { ...person(token), token: { name, workspaceId, scope, expiresAt } };
}

/** The paired devices with these hashes of their credentials, by hash. */
export async function devicesBySecretHash({ db }: Services, hashes: string[]): Promise<Map<string, DeviceActor>> {
  const devices = await db.device.findMany({
    where: { secretHash: { in: hashes }, unpairedAt: null },
    select: { id: true, workspaceId: true, secretHash: true },
  });
  return new Map(
    devices.map(({ id, workspaceId, secretHash }) => [secretHash, { type: "device", deviceId: id, workspaceId }]),
  );
}

async function deviceByCredential(services: Services, credential: string): Promise<DeviceActor | null> {
  const hash = hashSecret(credential);
  return (await devicesBySecretHash(services, [hash])).get(hash) ?? null;
}

async function agentByRun({ db }: Services, credential: string, headers: IncomingHttpHeaders): Promise<AgentActor> {
  const name = AgentName.safeParse(headers[AGENT_NAME_HEADER]).data;
  const runId = z.uuid().safeParse(headers[RUN_ID_HEADER]).data;
  const run =
    name &&
    runId &&
    (await db.run.findUnique({
      where: {
        id: runId,
        status: { in: ["running", "waiting", "lost"] },
        // Only its device can end a run, so Stop itself must end what the run may read and post.
        cancelRequested: false,
        agent: { activeName: name },
        device: { secretHash: hashSecret(credential), unpairedAt: null },
      },
      select: {
        agentId: true,
        workspaceId: true,
        threadId: true,
        agent: { select: { mayReadHistory: true, mayPost: true, mayAttach: true } },
      },
    }));
  if (!run)
    throw new AppError(
      "UNAUTHORIZED",
      "X-Agent-Name and X-Run-Id must name a run of this device that is live and not stopped.",
    );
  const { agent: may, ...place } = run;
  return { type: "agent", runId, may, ...place };
}

export function bearerOf({ authorization = "" }: IncomingHttpHeaders): string {
  return authorization.replace(/^bearer\s+/i, "").trim();
}

export async function authenticate(services: Services, headers: IncomingHttpHeaders): Promise<Actor | null> {
  if (!headers.authorization) return personByCookie(services, headers);
  const secret = bearerOf(headers);
  if (!secret.startsWith(DEVICE_CREDENTIAL_PREFIX)) return personByToken(services, secret);
  return AGENT_NAME_HEADER in headers ? agentByRun(services, secret, headers) : deviceByCredential(services, secret);
}
