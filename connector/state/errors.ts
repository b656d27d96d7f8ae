import { Refusal } from "../protocol";

export type ErrorCode =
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
