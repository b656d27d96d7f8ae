import type { Pool } from "pg";

/** An open database, embedded or not. */
export interface Backend {
  pool: Pool;
  /** Resolves with the cause if the database is lost for good. Stays pending after `close`. */
  failed: Promise<Error>;
  /** Waits for the queries under way, then lets go of the database. */
  close(): Promise<void>;
}
