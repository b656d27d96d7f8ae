import { type Outcome, type Pause, Refusal } from "../../protocol";
import { messageOf } from "../../state/errors";
import type { RoundReport } from "../logs";
import type { OpenRound } from "../state";
import type { Ending } from "./round";

const OFFLINE_RETRY_MS = 5 * 60_000;
const CAUSES: Record<string, Pause["cause"]> = { config: "config", token: "token", no_cli: "no_cli" };

export function endingFor(error: unknown): Required<Ending> {
  const code = error instanceof Refusal ? String(error.code) : "";
  const offline = { cause: "offline" as const, resumesAt: Date.now() + OFFLINE_RETRY_MS };
  const pause = code === "unreachable" ? offline : { cause: CAUSES[code] ?? "failed" };
  return { status: "failed", message: messageOf(error), pause };
}

export function outcomeOf({ status, message, pause }: Ending): Outcome {
  if (status === "interrupted") return { status: "cancelled" };
  if (!pause) return { status: "completed" };
  const remedy = pause.resumesAt ? "The autopilot resumes by itself." : "See to that, then resume the autopilot.";
  return { status: "failed", failure: { reason: pause.cause === "quota" ? "quota" : "check_failed", message, remedy } };
}

function commitStatusOf({ record, candidate }: OpenRound): RoundReport["commit_status"] {
  if (record.commit) return "pushed";
  return candidate?.commit ? "not_pushed" : "none";
}

export function reportOf(open: OpenRound, { status, message }: Ending, runId: string): RoundReport {
  const { number, attempts, commit, passRate, tokens, costUsd } = open.record;
  const audited = attempts.findLast(({ result }) => result !== "unable");
  const audits = { passed: "passed", rebased: "not_run", rejected: "failed", held: "held", unable: "not_run" } as const;
  return {
    round_id: number,
    status,
    tool_used: (audited ?? attempts.at(-1))?.cli ?? null,
    audit_result: audits[audited?.result ?? "unable"],
    commit_status: commitStatusOf(open),
    commit_hash: (commit ?? open.candidate?.commit)?.hash ?? null,
    message,
    run_id: runId,
    started_at: open.startedAt,
    ended_at: new Date().toISOString(),
    test_pass_rate: passRate ?? null,
    tokens,
    cost_usd: costUsd ?? null,
    report: open.report ?? null,
    attempts,
  };
}
