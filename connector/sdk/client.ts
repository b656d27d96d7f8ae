import { mutate, query, ServerRefusal } from "../daemon/server-api";
import { ServerUrl } from "../protocol";
import { messageOf } from "../state/errors";
import type { Procedures } from "./generated/procedures";

/** Some procedures wait for a device. */
const TIMEOUT_MS = 120_000;

export type ProcedurePath = keyof Procedures;
export type ApiInput<Path extends ProcedurePath> = Procedures[Path]["input"];
export type ApiOutput<Path extends ProcedurePath> = Procedures[Path]["output"];

export interface ClientOptions {
  /** The server's address. `MUSTER_URL` by default. */
  url?: string;
  /** An API token. `MUSTER_TOKEN` by default. */
  token?: string;
}

export interface CallOptions {
  /** Replaces the timeout of two minutes. */
  signal?: AbortSignal;
}

type Call<Path extends ProcedurePath> =
  undefined extends ApiInput<Path>
    ? (input?: ApiInput<Path>, options?: CallOptions) => Promise<ApiOutput<Path>>
    : (input: ApiInput<Path>, options?: CallOptions) => Promise<ApiOutput<Path>>;

type Procedure<Path extends ProcedurePath> = Procedures[Path]["type"] extends "query"
  ? { query: Call<Path> }
  : { mutate: Call<Path> };

type RouterOf<Path> = Path extends `${infer Router}.${string}` ? Router : never;

/** Called like any tRPC client: `client.runs.start.mutate(input)`, `client.runs.get.query(input)`. */
export type Client = {
  [Router in RouterOf<ProcedurePath>]: {
    [Path in ProcedurePath as Path extends `${Router}.${infer Name}` ? Name : never]: Procedure<Path>;
  };
};

/** The message names the cause and the remedy. */
export class ApiError extends Error {
  override name = "ApiError";
  /** The server's, such as `NOT_FOUND`, or `UNREACHABLE` when no Muster server answered. */
  readonly code: string;

  constructor(code: string, message: string, options?: { cause: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** An object that has every name. Leaving out `then` keeps it from passing for a promise. */
function byName(member: (name: string) => unknown): object {
  return new Proxy({}, { get: (_, name) => (typeof name === "string" && name !== "then" ? member(name) : undefined) });
}

export function createClient({
  url = process.env.MUSTER_URL,
  token = process.env.MUSTER_TOKEN,
}: ClientOptions = {}): Client {
  const server = ServerUrl.safeParse(url).data;
  if (!server) throw new TypeError("Pass url, or set MUSTER_URL, to an address such as https://muster.example.com");
  const secret = token?.trim();
  // fetch would quote the whole header in its error.
  if (secret && !/^[\w-]+$/.test(secret)) {
    throw new TypeError("That is no API token. Copy it again, with nothing else.");
  }
  const headers: Record<string, string> = secret ? { authorization: `Bearer ${secret}` } : {};

  const caller =
    (send: (input: unknown, signal: AbortSignal) => Promise<unknown>) =>
    (input: unknown = {}, { signal }: CallOptions = {}): Promise<unknown> =>
      send(input, signal ?? AbortSignal.timeout(TIMEOUT_MS)).catch((cause: unknown) => {
        signal?.throwIfAborted();
        const code = cause instanceof ServerRefusal ? cause.serverCode : "UNREACHABLE";
        throw new ApiError(code, messageOf(cause), { cause });
      });

  return byName((router) =>
    byName((name) => ({
      query: caller((input, signal) => query(server, `${router}.${name}`, input, { headers, signal })),
      mutate: caller((input, signal) => mutate(server, `${router}.${name}`, input, headers, { signal })),
    })),
  ) as Client;
}
