import { AutopilotStatus, isFinal, type Pause, RoundRecord, type RunStatus } from "@muster/connector/protocol";
import type { Tx } from "../../platform/database";
import { isOnline } from "../devices/presence";
import type { AutopilotRow } from "./access";

const LATEST_ROUNDS = 5;

export type RoundOutcome = NonNullable<RoundRecord["status"]> | "running" | "lost";

export const outcomeFields = { status: true, run: { select: { status: true } } } as const;

/** A round whose run a crash has ended never recorded a status. */
export function outcomeOf({ status, run }: { status: string | null; run: { status: RunStatus } }): RoundOutcome {
  if (status !== null) return RoundRecord.shape.status.unwrap().parse(status);
  if (isFinal(run.status)) return "interrupted";
  return run.status === "lost" ? "lost" : "running";
}

export interface AutopilotView extends Pick<AutopilotStatus, "name" | "task" | "remote" | "branch" | "clis" | "state"> {
  id: string;
  /** While it is offline, the rest is what it last said. */
  device: { id: string; name: string; online: boolean };
  pause: (Pick<Pause, "id" | "cause" | "reason"> & { runId: string | null; resumesAt: Date | null }) | null;
  /** The round at work. */
  runId: string | null;
  nextRoundAt: Date | null;
  nextDigestAt: Date | null;
  /** Newest first. */
  latestRounds: { runId: string; number: number; at: Date; outcome: RoundOutcome }[];
}

export function statusIn(row: { status: string | null }): AutopilotStatus {
  return AutopilotStatus.parse(JSON.parse(row.status ?? ""));
}

const dateOf = (time: number | undefined): Date | null => (time === undefined ? null : new Date(time));

export async function autopilotView(db: Tx, row: AutopilotRow): Promise<AutopilotView> {
  const { id, device, digestAt } = row;
  const { name, task, remote, branch, clis, state, pause, runId = null, nextRoundAt } = statusIn(row);
  const rounds = await db.autopilotRound.findMany({
    where: { autopilotId: id, isLatest: true },
    select: { runId: true, number: true, at: true, ...outcomeFields },
    orderBy: { number: "desc" },
    take: LATEST_ROUNDS,
  });
  return {
    id,
    name,
    task,
    remote,
    branch,
    clis,
    state,
    runId,
    nextRoundAt: dateOf(nextRoundAt),
    nextDigestAt: digestAt,
    device: { id: device.id, name: device.name, online: isOnline(device) },
    pause: pause ? { ...pause, runId: pause.runId ?? null, resumesAt: dateOf(pause.resumesAt) } : null,
    latestRounds: rounds.map(({ status, run, ...round }) => ({ ...round, outcome: outcomeOf({ status, run }) })),
  };
}
