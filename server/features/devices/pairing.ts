import { isLoopback, type PairedDevice, type Pairing } from "@muster/connector/protocol";
import { DEVICE_CREDENTIAL_PREFIX } from "../../auth/actors";
import type { Context, Services } from "../../platform/context";
import { AppError } from "../../platform/errors";
import { hashSecret, newSecret } from "../../platform/secrets";
import { audit } from "../audit/record";
import { membershipIn, workspacesOf, WRITER_ROLES } from "../workspaces/access";
import { lockWorkspace } from "../workspaces/lock";
import { formatPairingCode, newPairingCode } from "./pairing-code";

const CODE_LIFETIME_MS = 10 * 60_000;
const CODES_PER_PERSON = 20;

export interface PairingOffer {
  code: string;
  expiresAt: Date;
  /** Installs the connector from this server and pairs it. */
  command: string;
  /** No other machine can reach the server. */
  loopbackOnly: boolean;
  /** The connector will want `--allow-http`. */
  plainHttp: boolean;
}

export async function createPairingCode(ctx: Context, workspace: string, origin: string): Promise<PairingOffer> {
  const { db, actor, config } = ctx;
  const { workspaceId } = await membershipIn(ctx, workspace, WRITER_ROLES);
  if ((await db.pairingCode.count({ where: { userId: actor.userId, ...unexpired() } })) >= CODES_PER_PERSON) {
    throw new AppError("TOO_MANY_REQUESTS", "You have too many unused codes. Use one, or try again in 10 min.");
  }
  const secret = newPairingCode();
  const expiresAt = new Date(Date.now() + CODE_LIFETIME_MS);
  await db.pairingCode.create({ data: { codeHash: hashSecret(secret), workspaceId, userId: actor.userId, expiresAt } });
  const code = formatPairingCode(secret);
  const { protocol, hostname } = new URL(origin);
  return {
    code,
    expiresAt,
    command: `npm install -g ${origin}/connector.tgz && agent-connector device connect ${code} --server ${origin}`,
    loopbackOnly: isLoopback(config.host) && isLoopback(hostname),
    plainHttp: protocol === "http:" && !isLoopback(hostname),
  };
}

function unexpired(): { expiresAt: { gt: Date } } {
  return { expiresAt: { gt: new Date() } };
}

function badCode(): AppError {
  return new AppError(
    "NOT_FOUND",
    "That code is wrong, used or older than 10 minutes. Get a new one under Devices → Connect a device.",
  );
}

function findCode(
  { db, guards }: Services,
  code: string,
  address: string,
): Promise<{ workspaceId: string; ownerId: string; pairing: Pairing }> {
  return guards.pairing(address, async () => {
    const row = await db.pairingCode.findUnique({
      where: { codeHash: hashSecret(code), ...unexpired() },
      include: {
        workspace: { select: { slug: true, name: true } },
        user: { select: { name: true, email: true, handle: true } },
      },
    });
    if (!row) throw badCode();
    return {
      workspaceId: row.workspaceId,
      ownerId: row.userId,
      pairing: { workspace: row.workspace, owner: row.user },
    };
  });
}

/** Whom the device would answer to. Leaves the code unused. */
export async function previewPairing(services: Services, code: string, address: string): Promise<Pairing> {
  return (await findCode(services, code, address)).pairing;
}

export async function pairDevice(
  services: Services,
  { code, name }: { code: string; name: string },
  address: string,
): Promise<PairedDevice> {
  const { workspaceId, ownerId, pairing } = await findCode(services, code, address);
  const credential = newSecret(DEVICE_CREDENTIAL_PREFIX);
  const device = await services.db.$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    const { count } = await tx.pairingCode.deleteMany({
      where: { codeHash: hashSecret(code), workspace: workspacesOf({ userId: ownerId }, WRITER_ROLES) },
    });
    if (count === 0) throw badCode();
    const actor = { userId: ownerId, name: pairing.owner.name };
    await audit(tx, { workspaceId, actor, action: "device.paired", target: name, detail: `From ${address}` });
    return tx.device.create({ data: { workspaceId, ownerId, name, secretHash: hashSecret(credential) } });
  });
  services.bus.announce({ workspaceId }, { topic: "devices" });
  return { ...pairing, deviceId: device.id, credential };
}
