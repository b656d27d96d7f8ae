import type { World } from "./world";

/**
 * `outcomes` has a word for each of the `COLUMNS`:
 *
 * - `ok`: allowed. In a row with a `sign`, `yes` or `no` instead: allowed, and the answer holds the sign or does not.
 * - `nop`: answered, and nothing in the database changes.
 * - An HTTP status: refused, and nothing in the database changes. A socket that is not let in counts as 401.
 */
export type Row = [outcomes: string, about: string, input?: (world: World) => unknown, sign?: string];

/** By operation: a procedure's path, a socket's namespace and event, or a file route. */
export type Table = Record<string, Row[]>;
