import { type Db, openDatabase } from "../../server/platform/database";
import type { Account } from "../fixtures/api";
import type { TestServer } from "../fixtures/server";
import type { Hapi } from "./hapi";
import { playLoad } from "./load";
import { seedAgent, seedHistory } from "./seed";
import { compare, median, type Row, timesOf } from "./statistics";

const LATEST = "latest page of the longest thread";

/** Each query with whether the seeded history has it. */
const SEARCHES: Record<string, [query: string, found: boolean]> = {
  "a word in one old message": ["zeppelin", true],
  "a word in half of all": ["deploy", true],
  "a word in 1%": ["w90x", true],
  "two common words, never together": ["deploy review", false],
  "a rare and a common word": ["zeppelin review", true],
  "a file name": ["invoiceTotal20.ts", true],
  Chinese: ["连接超时", true],
};

/** The embedded database admits one process, so the server makes way. */
export async function whileStopped(server: TestServer, change: (db: Db) => Promise<void>): Promise<void> {
  await server.stop();
  const database = await openDatabase({
    dataDir: server.env.MUSTER_DATA_DIR ?? "",
    databaseUrl: server.env.DATABASE_URL,
  });
  await change(database.db).finally(() => database.close());
  await server.launch();
}

async function reads({ api, workspace }: Account): Promise<Record<string, () => Promise<unknown>>> {
  const [longest] = (await api.threads.list.query({ workspace })).items.toSorted((a, b) => b.lastSeq - a.lastSeq);
  const threadId = longest?.id ?? "";
  const searches = Object.entries(SEARCHES).map(([name, [query, found]]): [string, () => Promise<void>] => [
    `search, ${name}`,
    async (): Promise<void> => {
      const { items } = await api.search.find.query({ workspace, query });
      if (items.length > 0 !== found) throw new Error(`The search for ${query} gave ${items.length} results.`);
    },
  ]);
  return {
    "thread list": () => api.threads.list.query({ workspace }),
    [LATEST]: () => api.messages.list.query({ threadId }),
    "run history": () => api.runs.list.query({ workspace }),
    "run history, failed only": () => api.runs.list.query({ workspace, status: ["failed"] }),
    "run history of the longest thread": () => api.runs.list.query({ workspace, threadId }),
    "inbox count": () => api.inbox.count.query({ workspace }),
    inbox: () => api.inbox.list.query({ workspace }),
    ...Object.fromEntries(searches),
  };
}

/** The times to read the latest 100 of a session's 100,000 messages. */
export async function latestOnPeer(hapi: Hapi): Promise<number[]> {
  await playLoad(hapi, { streams: 1, events: 100_000, inFlight: 1000 });
  return timesOf(() => hapi.page(hapi.latestSession));
}

/** The median time of each everyday read, through the API, as the history grows to each of `sizes` messages. */
export async function history(
  server: TestServer,
  owner: Account,
  sizes: number[],
  peerTimes: number[],
): Promise<Row[]> {
  const rows = [];
  for (const [index, size] of sizes.entries()) {
    await whileStopped(server, async (db) => {
      if (index === 0) await seedAgent(db);
      await seedHistory(db, sizes[index - 1] ?? 0, size);
    });
    for (const [name, read] of Object.entries(await reads(owner))) {
      const [label, times] = [`${size.toLocaleString("en")} messages: ${name}`, await timesOf(read)];
      const target = { atMostTimes: server.env.DATABASE_URL ? 0.1 : 0.2 };
      const isCompared = name === LATEST && size === sizes.at(-1);
      rows.push(
        isCompared
          ? compare(label, "ms", times, peerTimes, target)
          : { name: label, muster: median(times), unit: "ms" },
      );
    }
  }
  return rows;
}
