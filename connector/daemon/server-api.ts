import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { PairedDevice, Pairing } from "../protocol";
import { ConnectorError, messageOf } from "../state/errors";
import type { ActivePairing } from "../state/pairings";

const TIMEOUT_MS = 15_000;
const ASK_AGAIN_MS = 1500;
const TRANSFER_TIMEOUT_MS = 120_000;

const TrpcReply = z.union([
  z.object({ result: z.object({ data: z.unknown().optional() }) }),
  z.object({ error: z.object({ message: z.string(), data: z.object({ code: z.string() }).optional() }) }),
]);

export class ServerRefusal extends ConnectorError {
  constructor(
    message: string,
    /** tRPC's name for the kind of error, such as `NOT_FOUND`. */
    readonly serverCode = "BAD_REQUEST",
  ) {
    super("refused", message);
  }
}

function reach(server: string, path: string, init: RequestInit = {}): Promise<Response> {
  // A redirect could lead the credential or the code to an address that the person never agreed to.
  const options = { redirect: "manual" as const, signal: AbortSignal.timeout(TIMEOUT_MS), ...init };
  return fetch(server + path, options).catch((error: unknown) => {
    const cause =
      messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error) || "connection refused";
    throw new ConnectorError(
      "unreachable",
      `Cannot reach ${server} (${cause}). Check the address, and that Muster is running.`,
    );
  });
}

async function request(server: string, path: string, init: RequestInit): Promise<unknown> {
  return unwrap(server, await reach(server, `/api/trpc/${path}`, init));
}

async function unwrap(server: string, response: Response): Promise<unknown> {
  const reply = TrpcReply.safeParse(await response.json().catch(() => undefined)).data;
  if (!reply) {
    const problem = `${server} answered with status ${response.status}, and not as Muster does.`;
    throw new ConnectorError("unreachable", `${problem} Use the address shown under Devices → Connect a device.`);
  }
  if ("error" in reply) throw new ServerRefusal(reply.error.message, reply.error.data?.code);
  return reply.result.data;
}

/** For files, which take longer, and come as they are. */
export async function transfer(server: string, path: string, init: RequestInit = {}): Promise<Response> {
  const response = await reach(server, path, { ...init, signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS) });
  if (!response.ok) await unwrap(server, response);
  return response;
}

/** A kept connection can die unnoticed, as when a laptop changes networks. Asking again meanwhile takes another. */
export function query(server: string, path: string, input: unknown, init: RequestInit): Promise<unknown> {
  const answered = new AbortController();
  const signal = AbortSignal.any([answered.signal, init.signal ?? AbortSignal.timeout(TIMEOUT_MS)]);
  const address = `${path}?${new URLSearchParams({ input: JSON.stringify(input) }).toString()}`;
  const ask = (): Promise<unknown> => request(server, address, { ...init, signal });
  const again = sleep(ASK_AGAIN_MS, undefined, { signal: answered.signal }).then(ask);
  return Promise.race([ask(), again]).finally(() => answered.abort());
}

export function mutate(
  server: string,
  path: string,
  input: unknown,
  headers: Record<string, string> = {},
  init: RequestInit = {},
): Promise<unknown> {
  return request(server, path, {
    ...init,
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(input),
  });
}

export async function previewPairing(server: string, code: string): Promise<Pairing> {
  return Pairing.parse(await mutate(server, "devices.previewPairing", { code }));
}

export async function pair(server: string, code: string, name: string): Promise<PairedDevice> {
  return PairedDevice.parse(await mutate(server, "devices.pair", { code, name }));
}

export async function unpairSelf({ server, credential }: ActivePairing): Promise<void> {
  await mutate(server, "devices.unpairSelf", {}, { authorization: `Bearer ${credential}` });
}

export async function downloadConnector(server: string): Promise<Uint8Array> {
  return new Uint8Array(await (await transfer(server, "/connector.tgz")).arrayBuffer());
}
