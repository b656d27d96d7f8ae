import { DEVICE_CALLS, DEVICE_NAMESPACE, FILES_PATH, PROTOCOL_VERSION, type Reply } from "@muster/connector/protocol";
import { type AnyProcedure, TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import type { Socket } from "socket.io-client";
import * as z from "zod";
import type { ErrorCode } from "../../../server/platform/errors";
import { VIEWER_CALLS } from "../../../server/realtime/viewers";
import { appRouter } from "../../../server/trpc/router";
import { openSocket } from "../../fixtures/plain-device";
import type { Credentials } from "./world";

export interface Answer {
  status: number;
  body: string;
}

export interface Operation {
  writes: boolean;
  call(url: string, caller: Credentials, input: unknown): Promise<Answer>;
}

async function http(url: string, init: RequestInit): Promise<Answer> {
  const response = await fetch(url, init);
  return { status: response.status, body: await response.text() };
}

function procedure(path: string, { _def: { type } }: AnyProcedure): Operation {
  return {
    writes: type === "mutation",
    call(url, { headers }, input = {}) {
      const [address, body] = [`${url}/api/trpc/${path}`, JSON.stringify(input)];
      return type === "query"
        ? http(`${address}?input=${encodeURIComponent(body)}`, { headers })
        : http(address, { method: "POST", headers: { ...headers, "content-type": "application/json" }, body });
    },
  };
}

type Connect = (url: string, caller: Credentials) => Promise<Socket>;

function socketEvents(prefix: string, calls: object, connect: Connect): [string, Operation][] {
  return ["connect", ...Object.keys(calls)].map((event) => [
    `${prefix} ${event}`,
    {
      writes: true,
      async call(url, caller, input) {
        const socket = await connect(url, caller).catch((error: unknown) => {
          // Only the server's own refusal comes with data.
          if (error instanceof Error && "data" in error) return error;
          throw error;
        });
        if (socket instanceof Error) return { status: 401, body: socket.message };
        const reply = (event === "connect" ? { ok: true } : await socket.emitWithAck(event, input)) as Reply<unknown>;
        socket.close();
        const status = reply.ok ? 200 : getHTTPStatusCodeFromError(new TRPCError({ code: reply.code as ErrorCode }));
        return { status, body: JSON.stringify(reply) };
      },
    },
  ]);
}

const upload: Operation = {
  writes: true,
  call(url, { headers }, input) {
    const { threadId } = z.object({ threadId: z.string() }).parse(input);
    return http(`${url}${FILES_PATH}?threadId=${threadId}&name=a.txt`, { method: "POST", headers, body: "Bytes" });
  },
};

const download: Operation = {
  writes: false,
  call: (url, { headers }, input) =>
    http(`${url}${FILES_PATH}/${z.object({ fileId: z.string() }).parse(input).fileId}`, { headers }),
};

// Typed as the nested routers, but keyed by full path.
const procedures = appRouter._def.procedures as unknown as Record<string, AnyProcedure>;

/** All that the server answers, read from its own tables. */
export const OPERATIONS = new Map<string, Operation>([
  ...Object.entries(procedures).map(([path, found]): [string, Operation] => [path, procedure(path, found)]),
  ...socketEvents("viewer", VIEWER_CALLS, (url, { headers }) => openSocket(url, {}, headers)),
  ...socketEvents("device", DEVICE_CALLS, (url, { headers, secret }) =>
    openSocket(url + DEVICE_NAMESPACE, { credential: secret, protocol: PROTOCOL_VERSION }, headers),
  ),
  [`POST ${FILES_PATH}`, upload],
  [`GET ${FILES_PATH}`, download],
]);
