import * as z from "zod";
import { isTooDeep, TOO_DEEP } from "./depth";
import { describeIssues } from "./names";
import type { Reply } from "./viewer";

/** Requests by name, each with its input and output. Both ends parse what they receive against the same table. */
export type CallTable = Record<string, { input: z.ZodType; output: z.ZodType }>;
export type CallInput<Table extends CallTable, Name extends keyof Table> = z.output<Table[Name]["input"]>;
export type CallOutput<Table extends CallTable, Name extends keyof Table> = z.output<Table[Name]["output"]>;

/** `hungUp` aborts when the caller is gone, on a transport that can tell. */
export type CallHandlers<Table extends CallTable> = {
  [Name in keyof Table]: (
    input: CallInput<Table, Name>,
    hungUp?: AbortSignal,
  ) => CallOutput<Table, Name> | Promise<CallOutput<Table, Name>>;
};
export type Caller<Table extends CallTable> = <Name extends keyof Table & string>(
  name: Name,
  input: CallInput<Table, Name>,
) => Promise<CallOutput<Table, Name>>;

/** The other end understood the request and turned it down. The message is for people. */
export class Refusal<Code extends string = string> extends Error {
  constructor(
    readonly code: Code,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

const WireReply = z.discriminatedUnion("ok", [
  z.object({ ok: z.literal(true), value: z.unknown() }),
  z.object({ ok: z.literal(false), code: z.string(), message: z.string() }),
]);

export function createCaller<Table extends CallTable>(
  table: Table,
  send: (name: string, input: unknown) => Promise<unknown>,
): Caller<Table> {
  return async <Name extends keyof Table & string>(name: Name, input: CallInput<Table, Name>) => {
    const reply = WireReply.parse(await send(name, input));
    if (!reply.ok) throw new Refusal(reply.code, reply.message);
    return table[name]?.output.parse(reply.value) as CallOutput<Table, Name>;
  };
}

export type Responder = (name: unknown, input: unknown, hungUp?: AbortSignal) => Promise<Reply<unknown>>;

/** The responder never rejects. An error that is no `Refusal` goes to `report`, and its text stays on this side. */
export function createResponder<Table extends CallTable>(
  table: Table,
  handlers: CallHandlers<Table>,
  report: (error: unknown) => void,
): Responder {
  return async (name, input, hungUp) => {
    const call = typeof name === "string" && Object.hasOwn(table, name) ? table[name] : undefined;
    if (!call) return { ok: false, code: "NOT_FOUND", message: "Unknown request. One side needs an update." };
    if (isTooDeep(input)) return { ok: false, code: "BAD_REQUEST", message: TOO_DEEP };
    const parsed = call.input.safeParse(input);
    if (!parsed.success) return { ok: false, code: "BAD_REQUEST", message: describeIssues(parsed.error) };
    try {
      return {
        ok: true,
        value: await handlers[name as keyof Table](parsed.data as CallInput<Table, keyof Table>, hungUp),
      };
    } catch (error) {
      if (error instanceof Refusal) return { ok: false, code: String(error.code), message: error.message };
      report(error);
      return { ok: false, code: "INTERNAL_SERVER_ERROR", message: "Something went wrong. The log has the cause." };
    }
  };
}

/** A socket.io `onAny` listener that answers every event which asks for an acknowledgement. */
export function acknowledgeWith(respond: Responder): (name: unknown, input: unknown, acknowledge: unknown) => void {
  return (name, input, acknowledge) => {
    if (typeof acknowledge === "function") void respond(name, input).then(acknowledge as (reply: unknown) => void);
  };
}
