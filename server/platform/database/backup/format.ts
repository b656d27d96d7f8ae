import * as z from "zod";

/**
 * A backup is gzipped JSON lines: the header; for each table its heading, then one line a row; and the closing line.
 * Values are in Postgres's text form, which both kinds of database read and write alike.
 */
export const FORMAT = { format: "muster-backup", version: 1 } as const;

export const Signature = z.object({ format: z.literal(FORMAT.format), version: z.int() });

export const Header = Signature.extend({ takenAt: z.iso.datetime(), migrations: z.array(z.string()).min(1) });
export type Header = z.infer<typeof Header>;

export const Heading = z.object({ table: z.string(), columns: z.array(z.string()) });
export type Heading = z.infer<typeof Heading>;

export const Closing = z.object({ rows: z.int() });

/** Keys and sign-ins, and what hangs on them. With these, a copy of the file would open the running server. */
export const LEFT_OUT = ["Secret", "Session", "PushSubscription", "Delivery"];
