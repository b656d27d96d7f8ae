import { type Db, openDatabase } from "../../server/platform/database";
import type { Account } from "../fixtures/api";
import type { TestServer } from "../fixtures/server";
import { seedAgent, seedHistory } from "./seed";
import { percentile, type Row } from "./statistics";

const WARM_UP = 3;
const READS = 21;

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
async function whileStopped(server: TestServer, change: (db: Db) => Promise<void>): Promise<void> {
  await server.stop();
  const database = await openDatabase({
    dataDir: server.env.MUSTER_DATA_DIR ?? "",
    databaseUrl: server.env.DATABASE_URL,
  });
  await change(database.db).finally(() => database.close());
  await server.launch();
}

async function median(read: () => Promise<unknown>): Promise<number> {
  const times = [];
  for (let turn = 0; turn < WARM_UP + READS; turn++) {
    const start = performance.now();
    await read();
    times.push(performance.now() - start);
  }
  return percentile(times.slice(WARM_UP), 0.5);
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
    "latest page of the longest thread": () => api.messages.list.query({ threadId }),
    "run history": () => api.runs.list.query({ workspace }),
    "run history, failed only": () => api.runs.list.query({ workspace, status: ["failed"] }),
    "run history of the longest thread": () => api.runs.list.query({ workspace, threadId }),
    "inbox count": () => api.inbox.count.query({ workspace }),
    inbox: () => api.inbox.list.query({ workspace }),
    ...Object.fromEntries(searches),
  };
}

/** The median time of each everyday read, through the API, as the history grows to each of `sizes` messages. */
export async function history(server: TestServer, owner: Account, sizes: number[]): Promise<Row[]> {
  const rows = [];
  for (const [index, size] of sizes.entries()) {
    await whileStopped(server, async (db) => {
      if (index === 0) await seedAgent(db);
      await seedHistory(db, sizes[index - 1] ?? 0, size);
    });
    for (const [name, read] of Object.entries(await reads(owner))) {
      rows.push({ name: `${size.toLocaleString("en")} messages: ${name}`, value: await median(read), unit: "ms" });
    }
  }
  return rows;
}
