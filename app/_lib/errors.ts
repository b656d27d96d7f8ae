import { isTRPCClientError } from "@trpc/client";
import type { AppRouter } from "../../server/trpc/router";

/** The server's code for an error; absent when no answer came from it. */
export function errorCode(error: unknown): string | undefined {
  return isTRPCClientError<AppRouter>(error) ? error.data?.code : undefined;
}

export function isUnreachable(error: unknown): boolean {
  return isTRPCClientError(error) && errorCode(error) === undefined;
}

export function explain(error: unknown): string {
  if (isUnreachable(error)) return "The server cannot be reached. Check your connection, then try again.";
  return error instanceof Error ? error.message : String(error);
}
