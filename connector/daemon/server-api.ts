import * as z from "zod";
import { AGENT_NAME_HEADER, HISTORY_PAGE, HistoryPage, PairedDevice, Pairing, RUN_ID_HEADER } from "../protocol";
import type { HistoryQuery } from "../runner/order";
import { ConnectorError, messageOf } from "../state/errors";
import type { ActivePairing } from "../state/pairings";

const TIMEOUT_MS = 15_000;

const TrpcReply = z.union([
  z.object({ result: z.object({ data: z.unknown().optional() }) }),
  z.object({ error: z.object({ message: z.string() }) }),
]);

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
  const response = await reach(server, `/api/trpc/${path}`, init);
  const reply = TrpcReply.safeParse(await response.json().catch(() => undefined)).data;
  if (!reply) {
    const problem = `${server} answered with status ${response.status}, and not as Muster does.`;
    throw new ConnectorError("unreachable", `${problem} Use the address shown under Devices → Connect a device.`);
  }
  if ("error" in reply) throw new ConnectorError("refused", reply.error.message);
  return reply.result.data;
}

function mutate(server: string, path: string, input: object, headers: Record<string, string> = {}): Promise<unknown> {
  return request(server, path, {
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
  const response = await reach(server, "/connector.tgz");
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  throw new ConnectorError(
    "unreachable",
    `${server}/connector.tgz answered with status ${response.status}. Try again later.`,
  );
}

export async function readHistory(
  { server, credential }: ActivePairing,
  run: { id: string; threadId: string; agentName: string },
  { before, limit = HISTORY_PAGE }: HistoryQuery,
  signal: AbortSignal,
): Promise<HistoryPage> {
  const query = new URLSearchParams({ input: JSON.stringify({ threadId: run.threadId, cursor: before, limit }) });
  const headers = {
    authorization: `Bearer ${credential}`,
    [AGENT_NAME_HEADER]: run.agentName,
    [RUN_ID_HEADER]: run.id,
  };
  return HistoryPage.parse(await request(server, `messages.history?${query.toString()}`, { headers, signal }));
}
