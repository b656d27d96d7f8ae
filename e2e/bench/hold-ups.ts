import { setTimeout as sleep } from "node:timers/promises";
import { pruneEvents } from "../../server/features/runs/retention";
import { purgeThreads } from "../../server/features/threads/purge";
import type { RunningServer } from "../../server/main";
import { maintain } from "../../server/platform/database/embedded/maintenance";
import { DAY_MS } from "../../server/platform/time";
import { type Account, until } from "../fixtures/api";
import { startInProcess } from "../fixtures/in-process-server";
import { longestThread, wholeReads } from "./history-reads";
import { type Channel, eventText } from "./load";
import { MAX_STREAMS, musterStreams } from "./muster-streams";
import type { Row } from "./statistics";

const TARGET_MS = 250;
const PACE_MS = 10;

/** Gives something truthy if the work was done. */
type Task = () => Promise<unknown>;

/** The longest that an event of the stream takes from device to viewer while `task` runs. */
function watch(channel: Channel): (task: Task) => Promise<number> {
  const sentAt: number[] = [];
  let [seen, longest] = [0, 0];
  channel.onSeen((texts) => {
    longest = Math.max(longest, performance.now() - (sentAt[seen] ?? Infinity));
    seen += texts.length;
  });
  return async (task) => {
    longest = 0;
    const pace = setInterval(() => channel.send(eventText(sentAt.push(performance.now()))), PACE_MS);
    await sleep(5 * PACE_MS);
    const isDone = await task().finally(() => clearInterval(pace));
    if (!isDone) throw new Error("A heavy task did nothing.");
    await until(() => seen === sentAt.length);
    return longest;
  };
}

async function heavyTasks({ services, database }: RunningServer, owner: Account): Promise<Record<string, Task>> {
  const { db } = services;
  const { api, workspace } = owner;
  const threadId = await longestThread(owner);
  return {
    nothing: () => sleep(1000, true),
    "a search for two common words, never together": () => api.search.find.query({ workspace, query: "deploy review" }),
    "a search for the start of many words": () => api.search.find.query({ workspace, query: "zeppelin w10" }),
    "the usage of a year": () => api.usage.summary.query({ workspace, days: 366 }),
    "the run chart": () => api.usage.ofRuns.query({ workspace }),
    "500 runs": () => api.runs.list.query({ workspace, limit: 500 }),
    ...(await wholeReads(owner)),
    "marking the whole inbox as read": async () => {
      await api.inbox.markRead.mutate({ workspace });
      return (await db.notification.findFirst({ where: { readAt: null } })) === null;
    },
    "retention of the longest run": async () => {
      const { id } = await db.run.findFirstOrThrow({ where: { threadId }, orderBy: { createdAt: "desc" } });
      await db.run.update({ where: { id }, data: { endedAt: new Date(0) } });
      await pruneEvents(db, Date.now() / DAY_MS - 1);
      return (await db.eventBatch.count({ where: { runId: id } })) === 1;
    },
    "deleting the longest thread": async () => {
      await api.threads.delete.mutate({ threadId });
      await purgeThreads(db, Infinity);
      return (await db.thread.count({ where: { id: threadId } })) === 0;
    },
    "the upkeep after all that": () => maintain(database.pool, { mayWait: true }).then(() => true),
    "a vacuum that can wait no longer": () => maintain(database.pool, { mayWait: false }).then(() => true),
  };
}

/**
 * How long the heaviest work holds up a live stream on a seeded embedded database. The server runs in this process, so
 * that housekeeping need not be waited for.
 */
export async function holdUps(env: Record<string, string>, owner: Account): Promise<Row[]> {
  const server = await startInProcess(env);
  const tasks = await heavyTasks(server, owner);
  const streams = await musterStreams(owner, []);
  try {
    await until(async () => (await server.services.db.agent.count()) > MAX_STREAMS);
    const [channel] = await streams.open(1);
    if (!channel) throw new Error("No stream was opened.");
    const during = watch(channel);
    const rows = [];
    for (const [name, task] of Object.entries(tasks)) {
      const muster = await during(task);
      rows.push({
        name: `stream held up by ${name}`,
        unit: "ms",
        muster,
        target: `≤ ${TARGET_MS} ms`,
        met: muster <= TARGET_MS,
      });
    }
    await channel.close();
    return rows;
  } finally {
    await streams.stop();
    await server.close();
  }
}
