import { type Account, createOwner } from "../fixtures/api";
import { startPostgres } from "../fixtures/postgres";
import { SERVER_CLI, TestServer } from "../fixtures/server";

/** Lends a new server with an owner, as people run it, on `embedded` or `postgres`. */
export async function withServer<Result>(
  database: string,
  use: (server: TestServer, owner: Account, databasePid?: number) => Promise<Result>,
): Promise<Result> {
  const postgres = database === "postgres" ? await startPostgres() : undefined;
  const server = await TestServer.start(postgres && { DATABASE_URL: postgres.url }, SERVER_CLI, []);
  try {
    return await use(server, await createOwner(server.url), postgres?.pid);
  } finally {
    await server.stop();
    await postgres?.stop();
  }
}
