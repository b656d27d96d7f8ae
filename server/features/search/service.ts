import { Failure } from "@muster/connector/protocol";
import type { AgentActor, Context, Person } from "../../platform/context";
import { type Page, toPage } from "../../platform/page";
import { runsVisibleTo } from "../runs/access";
import { threadsVisibleTo } from "../threads/access";
import { type Candidate, candidates } from "./candidates";
import { parseQuery } from "./query";
import type { SearchQuery } from "./schema";
import { snippetOf, type SnippetPart } from "./snippet";

type Searcher = Context<Person | AgentActor>;

export interface Hit {
  /** A message's place. Null for the result of a run that has no thread. */
  message: { threadId: string; threadTitle: string; seq: number } | null;
  runId: string | null;
  /** The person or agent who wrote it. */
  author: string | null;
  createdAt: Date;
  snippet: SnippetPart[];
}

/** Those that the searcher may read. The threads of the others are added to `hidden`. */
async function readable({ db, actor }: Searcher, batch: Candidate[], hidden: Set<string>): Promise<Candidate[]> {
  const threadIds = [...new Set(batch.flatMap(({ threadId }) => threadId ?? []))];
  const runIds = batch.flatMap(({ runId }) => runId ?? []);
  const select = { id: true };
  const threads = await db.thread.findMany({ where: { id: { in: threadIds }, AND: threadsVisibleTo(actor) }, select });
  // An agent reads threads and nothing else.
  const runs =
    actor.type === "person" && runIds.length > 0
      ? await db.run.findMany({ where: { id: { in: runIds }, AND: runsVisibleTo(actor) }, select })
      : [];
  const visible = new Set<string | null>([...threads, ...runs].map(({ id }) => id));
  for (const id of threadIds) if (!visible.has(id)) hidden.add(id);
  return batch.filter(({ threadId, runId }) => visible.has(threadId ?? runId));
}

async function hitsOf({ db }: Searcher, found: Candidate[], words: string[]): Promise<Hit[]> {
  const named = { select: { name: true } };
  const entries = await db.searchEntry.findMany({
    where: { id: { in: found.map(({ id }) => id) } },
    select: {
      message: {
        select: {
          threadId: true,
          seq: true,
          text: true,
          runId: true,
          createdAt: true,
          user: named,
          agent: named,
          attachments: named,
          thread: { select: { title: true } },
        },
      },
      run: { select: { id: true, summary: true, output: true, failure: true, createdAt: true, agent: named } },
    },
    orderBy: { id: "desc" },
  });
  return entries.flatMap(({ message, run }): Hit | [] => {
    if (message) {
      const { threadId, thread, seq, runId, createdAt, text, attachments, user, agent } = message;
      return {
        message: { threadId, threadTitle: thread.title, seq },
        runId,
        createdAt,
        author: (user ?? agent)?.name ?? null,
        snippet: snippetOf([text, ...attachments.map(({ name }) => name)].join(" "), words),
      };
    }
    if (!run) return [];
    const text = [run.output, Failure.nullable().parse(run.failure)?.message, run.summary].filter(Boolean).join(" · ");
    return {
      message: null,
      runId: run.id,
      author: run.agent.name,
      createdAt: run.createdAt,
      snippet: snippetOf(text, words),
    };
  });
}

/** The messages and run results that hold every word of the query and that the searcher may read, newest first. */
export async function search(ctx: Searcher, workspaceId: string, input: SearchQuery): Promise<Page<Hit, number>> {
  const query = await parseQuery(ctx.db, input.query);
  if (!query) return { items: [], nextCursor: null };
  const { limit, cursor: before } = input;
  const scan = { workspaceId, before, tsquery: query.tsquery, batch: 2 * limit, skipped: new Set<string>() };
  const found: Candidate[] = [];
  for await (const batch of candidates(ctx.db, scan)) {
    found.push(...(await readable(ctx, batch, scan.skipped)));
    if (found.length > limit) break;
  }
  const { items, nextCursor } = toPage(found, limit, ({ id }) => id);
  return { items: await hitsOf(ctx, items, query.words), nextCursor };
}
