import type { AutopilotStatus } from "@muster/connector/protocol";
import type { Context, Services } from "../../platform/context";
import type { Prisma, Tx } from "../../platform/database";
import { type Page, wholeList } from "../../platform/page";
import { announceInbox } from "../inbox/dispatch";
import { nextTime, TimeZone } from "../triggers/cron";
import { ownAutopilot } from "./access";
import { type DigestedRound, digestText } from "./digest-text";
import { tellOwner } from "./notices";
import type { DigestQuery } from "./schema";
import { outcomeFields, outcomeOf, statusIn } from "./view";

const MORNING = "0 8 * * *";
const LISTED_COMMITS = 10;

export interface Digest {
  /** Null for the coming one, which holds the rounds so far. */
  sentAt: Date | null;
  text: string;
  /** The latest few, newest first. */
  commits: { runId: string; hash: string; subject: string }[];
}

export function nextDigestAt({ timeZone }: AutopilotStatus): Date | null {
  return nextTime({ cron: MORNING, timeZone: TimeZone.catch("UTC").parse(timeZone) });
}

/** Not bounded by time, so that rounds that a device sends late are in the next digest. */
function untold(autopilotId: string): Prisma.AutopilotRoundWhereInput {
  return { autopilotId, isLatest: true, digestId: null, run: { endedAt: { not: null } } };
}

async function untoldRounds(tx: Tx, autopilotId: string): Promise<(DigestedRound & { runId: string })[]> {
  const rows = await tx.autopilotRound.findMany({
    where: untold(autopilotId),
    select: { runId: true, passRate: true, tokens: true, costUsd: true, ...outcomeFields },
    orderBy: { number: "asc" },
  });
  return rows.map((row) => ({ ...row, outcome: outcomeOf(row) }));
}

/** Sends those that are due. A day without rounds has none. */
export async function sendDigests(services: Services): Promise<void> {
  const due = await services.db.autopilot.findMany({
    where: { digestAt: { lte: new Date() }, device: { unpairedAt: null } },
    select: { id: true, status: true, digestAt: true, device: { select: { workspaceId: true, ownerId: true } } },
  });
  for (const { id: autopilotId, status, digestAt, device } of due) {
    await services.db.$transaction(async (tx) => {
      // Of several servers, the one that moves the time on sends it.
      const { count } = await tx.autopilot.updateMany({
        where: { id: autopilotId, digestAt },
        data: { digestAt: nextDigestAt(statusIn({ status })) },
      });
      const rounds = count > 0 ? await untoldRounds(tx, autopilotId) : [];
      if (rounds.length === 0) return;
      const digestId = await tellOwner(tx, { autopilotId, kind: "digest", text: digestText(rounds) });
      await tx.autopilotRound.updateMany({
        where: { runId: { in: rounds.map(({ runId }) => runId) } },
        data: { digestId },
      });
    });
    announceInbox(services, [{ workspaceId: device.workspaceId, userId: device.ownerId }]);
  }
}

async function commitsOf(db: Tx, where: Prisma.AutopilotRoundWhereInput): Promise<Digest["commits"]> {
  const rows = await db.autopilotRound.findMany({
    where: { ...where, commitHash: { not: null } },
    select: { runId: true, commitHash: true, subject: true },
    orderBy: { number: "desc" },
    take: LISTED_COMMITS,
  });
  return rows.map(({ runId, commitHash, subject }) => ({ runId, hash: commitHash ?? "", subject: subject ?? "" }));
}

/** The coming digest, if it has a round yet, and the latest that were sent. */
export async function listDigests(ctx: Context, { autopilotId, limit }: DigestQuery): Promise<Page<Digest>> {
  const { db } = ctx;
  await ownAutopilot(ctx, autopilotId);
  const rounds = await untoldRounds(db, autopilotId);
  const sent = await db.autopilotNotice.findMany({
    where: { autopilotId, kind: "digest" },
    orderBy: { createdAt: "desc" },
    take: limit,
  });
  const digests = [
    ...(rounds.length > 0 ? [{ sentAt: null, text: digestText(rounds), where: untold(autopilotId) }] : []),
    ...sent.map(({ id, createdAt, text }) => ({ sentAt: createdAt, text, where: { digestId: id } })),
  ];
  return wholeList(
    await Promise.all(
      digests.map(async ({ where, ...digest }) => ({ ...digest, commits: await commitsOf(db, where) })),
    ),
  );
}
