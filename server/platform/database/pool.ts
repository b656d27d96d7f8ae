import pg from "pg";

function ignore(): void {
  // The query that a broken connection was serving fails by itself, and the pool opens another connection.
}

/** Has no `connectionTimeoutMillis`, which would also limit the wait for a busy connection. */
export function createPool(config: pg.PoolConfig, settings = ""): pg.Pool {
  const pool = new pg.Pool({
    ...config,
    idleTimeoutMillis: 0,
    // Prisma's adapter writes and reads timestamps as ISO text in UTC, without looking at the session's settings.
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its types say void
    onConnect: async (client) => {
      client.on("error", ignore);
      await client.query(`SET TIME ZONE 'UTC'; SET DateStyle = 'ISO'; ${settings}`);
    },
  });
  return pool.on("error", ignore);
}
