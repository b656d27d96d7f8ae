import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPostgres } from "../fixtures/postgres";
import { SERVER_CLI, TestServer } from "../fixtures/server";
import type { Hapi } from "./hapi";
import { compare, type Row } from "./statistics";

const ROUNDS = 3;

/** From starting a server until it has sent a page. */
async function msToPage(start: () => Promise<{ url: string }>): Promise<number> {
  const began = performance.now();
  const page = await fetch((await start()).url);
  await page.arrayBuffer();
  if (!page.ok) throw new Error(`The first page came with status ${page.status}.`);
  return performance.now() - began;
}

async function restartMs(server: TestServer | Hapi): Promise<number> {
  await server.stop();
  return msToPage(() => server.launch().then(() => server));
}

async function firstStartMs(onPostgres: boolean): Promise<number> {
  const postgres = onPostgres ? await startPostgres() : undefined;
  const env = { MUSTER_DATA_DIR: await mkdtemp(join(tmpdir(), "data-")), DATABASE_URL: postgres?.url ?? "" };
  let server: TestServer | undefined;
  try {
    return await msToPage(async () => (server = await TestServer.start(env, SERVER_CLI, [])));
  } finally {
    await server?.stop();
    await postgres?.stop();
  }
}

/** Restarts both sides by turns on the data that they have, and then starts Muster on none. */
export async function startUp(server: TestServer, hapi: Hapi): Promise<Row[]> {
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await restartMs(server));
    theirs.push(await restartMs(hapi));
  }
  return [
    compare("Start to first page, on used data", "ms", ours, theirs),
    { name: "Start to first page, on no data", unit: "ms", muster: await firstStartMs(!!server.env.DATABASE_URL) },
  ];
}
