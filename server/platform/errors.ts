import { Refusal } from "@muster/connector/protocol";

export type ErrorCode =
  | "BAD_REQUEST"
  | "UNAUTHORIZED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "METHOD_NOT_SUPPORTED"
  | "CONFLICT"
  | "PRECONDITION_FAILED"
  | "PAYLOAD_TOO_LARGE"
  | "TOO_MANY_REQUESTS";

/** An error that the caller may read: it names the cause and, where there is one, the remedy. */
export class AppError extends Refusal<ErrorCode> {}

/** What an actor may not see looks missing, so both cases end here. */
export function found<Row>(row: Row | null | undefined, noun: string): Row {
  if (row === null || row === undefined) throw new AppError("NOT_FOUND", `No such ${noun}.`);
  return row;
}
