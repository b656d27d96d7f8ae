import type { World } from "./world";

/**
 * The columns, in order. `outsider` owns another workspace. `owner` is a plain member who owns the laptop, `device` is
 * that laptop's bare credential, and `agent` runs on it in the owner's private thread. `other` is an agent of the
 * member's desktop, at work in an open thread.
 */
export const COLUMNS = [
  "anonymous",
  "outsider",
  "viewer",
  "member",
  "admin",
  "owner",
  "device",
  "agent",
  "other",
] as const;
export type Column = (typeof COLUMNS)[number];

/**
 * `outcomes` has a word for each column:
 *
 * - `ok`: allowed. In a row with a `sign`, `yes` or `no` instead: allowed, and the answer holds the sign or does not.
 * - `nop`: answered, and nothing in the database changes.
 * - An HTTP status: refused, and nothing in the database changes. A socket that is not let in counts as 401.
 */
export type Row = [outcomes: string, about: string, input?: (world: World) => unknown, sign?: string];

/** By operation: a procedure's path, a socket's namespace and event, or a file route. */
export type Table = Record<string, Row[]>;

/** In all that only the laptop's owner and its agent may read. */
export const OWNERS_SECRET = "classified";
/** In the title and the talk of the member's private thread, where the laptop's shared agent has one run. */
export const MEMBERS_SECRET = "confidential";

/** No answer or error of any row may show a secret to anyone else. The owner's bare device is told what it must run. */
export const MAY_KNOW: Record<string, Column[]> = {
  [OWNERS_SECRET]: ["owner", "agent", "device"],
  [MEMBERS_SECRET]: ["member"],
};
