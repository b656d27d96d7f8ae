import pg from "pg";
import { StartupError } from "../../startup-error";
import { describeError } from "../describe-error";

const INVALID_PASSWORD = "28P01";
const NO_SUCH_DATABASE = "3D000";

/** Says why a connection failed and what to do, naming everything in the address but the password. */
export function explainFailure(cause: unknown, { host, port, user = "", database = "" }: pg.Client): StartupError {
  const server = `Postgres at ${host}:${port}`;
  const detail = describeError(cause);
  const explain = (message: string): StartupError => new StartupError(message, { cause });

  if (!(cause instanceof pg.DatabaseError)) {
    // With no password to give, the client fails before the server has judged.
    if (detail.startsWith("SASL")) return explain(`${server} wants a password for "${user}". Add it to DATABASE_URL.`);
    return explain(
      `Cannot reach ${server} (${detail}). Start it, correct DATABASE_URL, or unset it to use the embedded database.`,
    );
  }
  switch (cause.code) {
    case INVALID_PASSWORD:
      return explain(`${server} refused the password of "${user}". Correct the user and password in DATABASE_URL.`);
    case NO_SUCH_DATABASE:
      return explain(`${server} has no database "${database}". Create it with createdb, or correct DATABASE_URL.`);
    default:
      return explain(`${server} refused the connection (${detail}). Check DATABASE_URL and the log of Postgres.`);
  }
}
