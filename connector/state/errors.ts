import type * as z from "zod";
import { describeIssues, Refusal } from "../protocol";

type ErrorCode =
  | "usage"
  | "config"
  | "not_found"
  | "conflict"
  | "unreachable"
  | "refused"
  | "daemon"
  | "stopped"
  | "failed"
  | "token"
  | "paused"
  | "no_cli"
  | "agent_missing";

/** Something that the person can put right. The message says what happened and what to do. */
export class ConnectorError extends Refusal<ErrorCode> {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Parses what a person or an agent gave, or says what is wrong with it. */
export function validated<Value>(schema: z.ZodType<Value>, given: unknown, code: ErrorCode = "usage"): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new ConnectorError(code, describeIssues(parsed.error));
}
