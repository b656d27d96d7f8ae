import { clip, Failure, RunEvent, type RunStatus } from "@muster/connector/protocol";
import type { Person } from "../../platform/context";
import type { AutopilotNoticeKind, NotificationKind, Prisma } from "../../platform/database";
import { threadsVisibleTo } from "../threads/access";

const EXCERPT_CHARS = 200;
const named = { select: { name: true } };
const messageFields = { seq: true, text: true, deletedAt: true } satisfies Prisma.MessageSelect;
const thread = { select: { id: true, title: true, kind: true } };
const runFields = {
  id: true,
  kind: true,
  status: true,
  output: true,
  failure: true,
  agent: named,
  thread,
  reply: { select: messageFields },
} satisfies Prisma.RunSelect;

const fields = {
  id: true,
  kind: true,
  createdAt: true,
  readAt: true,
  workspace: { select: { slug: true } },
  ask: { select: { event: true } },
  message: { select: { ...messageFields, thread, user: named, agent: named } },
  run: { select: runFields },
  notice: { select: { kind: true, text: true, autopilot: { select: { id: true, name: true } } } },
} satisfies Prisma.NotificationSelect;

type ItemRow = Prisma.NotificationGetPayload<{ select: typeof fields }>;

/** Someone may see a run and not its thread. To them it has none. */
export function itemFields(person: Person): typeof fields {
  const visibleThread = { ...thread, where: threadsVisibleTo(person) };
  return { ...fields, run: { select: { ...runFields, thread: visibleThread } } };
}

/** A notification in words, the same for the inbox, a push and the webhook. */
export interface Item {
  id: string;
  kind: NotificationKind;
  event: "approval" | "question" | "mention" | RunStatus | AutopilotNoticeKind;
  title: string;
  threadTitle: string | null;
  excerpt: string;
  /** The page that it leads to. */
  path: string;
  createdAt: Date;
  readAt: Date | null;
}

type Words = Pick<Item, "event" | "title" | "excerpt">;

const ENDINGS: Partial<Record<RunStatus, string>> = { completed: "finished", timed_out: "timed out" };

const NOTICES: Record<AutopilotNoticeKind, string> = {
  paused: "has paused",
  held: "holds a round for you",
  digest: "has a daily digest",
};

/** Without Markdown's marks for code and bold, which are noise in one line. */
function plain(markdown: string | null | undefined): string {
  return markdown?.replace(/`+|\*\*/g, "") ?? "";
}

function wordsOf({ ask, message, run, notice }: ItemRow, addressee: string): Words {
  if (notice) {
    return {
      event: notice.kind,
      title: `Autopilot ${notice.autopilot.name} ${NOTICES[notice.kind]}`,
      excerpt: notice.text,
    };
  }
  if (!run) {
    const author = (message?.user ?? message?.agent)?.name ?? "Someone";
    const verb = message?.thread.kind === "direct" ? "wrote to" : "mentioned";
    return { event: "mention", title: `${author} ${verb} ${addressee}`, excerpt: plain(message?.text) };
  }
  const agent = run.agent.name;
  const asked = ask && RunEvent.parse(JSON.parse(ask.event));
  if (asked?.type === "approval") {
    return { event: "approval", title: `${agent} needs approval from ${addressee}`, excerpt: asked.call.title };
  }
  if (asked?.type === "question") {
    const excerpt = asked.questions[0]?.text ?? "";
    return { event: "question", title: `${agent} has a question for ${addressee}`, excerpt };
  }
  // In a thread the reply is what counts, since it can be deleted.
  const result = run.thread ? (run.reply?.deletedAt ? "" : run.reply?.text) : run.output;
  const excerpt = run.failure === null ? plain(result) : Failure.parse(run.failure).message;
  return {
    event: run.status,
    title: `${run.kind === "check" ? "The checks" : agent} ${ENDINGS[run.status] ?? "failed"}`,
    excerpt,
  };
}

export function itemOf(row: ItemRow, addressee = "you"): Item {
  const { id, kind, createdAt, readAt, message, run, notice } = row;
  const place = (message ?? run)?.thread;
  const seq = (message ?? run?.reply)?.seq;
  // An approver may be unable to open the run.
  const elsewhere = row.ask
    ? "inbox"
    : notice
      ? `automations/autopilots/${notice.autopilot.id}`
      : `runs/${run?.id ?? ""}`;
  const page = place ? `threads/${place.id}${seq ? `?message=${seq}` : ""}` : elsewhere;
  const words = wordsOf(row, addressee);
  return {
    id,
    kind,
    createdAt,
    readAt,
    ...words,
    threadTitle: place?.title ?? null,
    excerpt: clip(words.excerpt.replace(/\s+/g, " ").trim(), EXCERPT_CHARS),
    path: `/w/${row.workspace.slug}/${page}`,
  };
}

export function headlineOf({ title, threadTitle }: Item): string {
  return threadTitle ? `${title} in “${threadTitle}”` : title;
}
