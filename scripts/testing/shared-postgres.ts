import { startPostgres } from "../../e2e/fixtures/postgres";

/** Global set-up of the suite that repeats the integration tests on Postgres. */
export default async function useSharedPostgres(): Promise<() => Promise<void>> {
  const postgres = await startPostgres();
  process.env.MUSTER_TEST_POSTGRES_URL = postgres.url;
  return () => postgres.stop();
}
