import { type Account, allEvents, type Api } from "../fixtures/api";

export const LATEST = "latest page of the longest thread";

/** A read through the API, which gives the number of things that it found. */
type Read = () => Promise<number>;
type RunFilter = Omit<Parameters<Api["runs"]["list"]["query"]>[0], "workspace">;

const SEARCHES = {
  "a word in one old message": "zeppelin",
  "a word in half of all": "deploy",
  "a word in 1%": "w90x",
  "a rare and a common word": "zeppelin review",
  "a file name": "invoiceTotal20.ts",
  Chinese: "连接超时",
};

const count = async (page: Promise<{ items: unknown[] }>): Promise<number> => (await page).items.length;

export async function longestThread({ api, workspace }: Account): Promise<string> {
  const [longest] = (await api.threads.list.query({ workspace })).items.toSorted((a, b) => b.lastSeq - a.lastSeq);
  return longest?.id ?? "";
}

/** Each filter with a value that most runs have and one that few have, and pairs of them. */
async function runFilters({ api, workspace }: Account, threadId: string): Promise<Record<string, RunFilter>> {
  const [common] = (await api.runs.list.query({ workspace, kind: "reply" })).items;
  const [rare] = (await api.runs.list.query({ workspace, kind: "job" })).items;
  return {
    "no filter": {},
    failed: { status: ["failed"] },
    "completed or failed": { status: ["completed", "failed"] },
    "the longest thread": { threadId },
    "since a date": { since: "2020-01-01T00:10:00Z" },
    "a busy agent": { agentId: common?.agent.id },
    "a rare kind": { kind: "job" },
    "a rare agent": { agentId: rare?.agent.id },
    "a rare device": { deviceId: rare?.device.id },
    "a rare requester": { requesterId: rare?.requester.id },
    "failed, of a busy agent": { status: ["failed"], agentId: common?.agent.id },
    "failed, in the longest thread": { status: ["failed"], threadId },
    "completed, of a rare requester": { status: ["completed"], requesterId: rare?.requester.id },
    "a rare kind in the longest thread": { kind: "job", threadId },
  };
}

/** What people read every day. Each must find something. */
export async function everydayReads(owner: Account, member: Account): Promise<Record<string, Read>> {
  const { api, workspace } = owner;
  const threadId = await longestThread(owner);
  const runs = Object.entries(await runFilters(owner, threadId)).map(([name, filter]): [string, Read] => [
    `run history, ${name}`,
    (): Promise<number> => count(api.runs.list.query({ workspace, ...filter })),
  ]);
  const searches = Object.entries(SEARCHES).map(([name, query]): [string, Read] => [
    `search, ${name}`,
    (): Promise<number> => count(api.search.find.query({ workspace, query })),
  ]);
  return {
    [LATEST]: () => count(api.messages.list.query({ threadId })),
    "thread list": () => count(api.threads.list.query({ workspace })),
    "inbox count": async () => Object.keys((await api.inbox.count.query({ workspace })).unread).length,
    inbox: () => count(api.inbox.list.query({ workspace })),
    ...Object.fromEntries(runs),
    "run history, read by another member": () => count(member.api.runs.list.query({ workspace })),
    "run chart": async () => (await api.usage.ofRuns.query({ workspace })).total.runs,
    "usage of 30 days": async () => (await api.usage.summary.query({ workspace, days: 30 })).total.runs,
    "usage of a year": async () => (await api.usage.summary.query({ workspace, days: 365 })).total.runs,
    "audit log": () => count(api.audit.list.query({ workspace })),
    "audit log, a rare subject": () => count(api.audit.list.query({ workspace, subject: "device" })),
    ...Object.fromEntries(searches),
    "search, two common words, never together": async () =>
      Number((await count(api.search.find.query({ workspace, query: "deploy review" }))) === 0),
  };
}

async function exportAudit({ api, workspace }: Account): Promise<number> {
  let lines = 0;
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await api.audit.export.query({ workspace, cursor, limit: 500 });
    lines += page.csv.split("\n").length - 1;
    cursor = page.nextCursor;
  }
  return lines;
}

/** Reads of every page. Each must find a thing for every tenth message. */
export async function wholeReads(owner: Account): Promise<Record<string, Read>> {
  const [newest] = (
    await owner.api.runs.list.query({ workspace: owner.workspace, threadId: await longestThread(owner) })
  ).items;
  return {
    "the whole audit log as CSV": () => exportAudit(owner),
    "every event of the longest run": async () => (await allEvents(owner, newest?.id ?? "")).length,
  };
}
