import { formatCost, formatPassRate } from "@muster/connector/protocol";
import { GitCommitHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, plural, shortId } from "../../../../_lib/format";
import { StatusIcon } from "../../../../_run/status";
import { CopyButton } from "../../../../_ui/copy";
import { Moment } from "../../../../_ui/time";
import type { Look } from "./attempts";
import type { Round } from "./queries";

export const ROUND_OUTCOMES: Record<Round["outcome"], Look> = {
  running: { label: "At work", status: "running" },
  lost: { label: "Lost its device", status: "lost" },
  pushed: { label: "Pushed", status: "completed" },
  finished: { label: "Task finished", status: "completed" },
  no_changes: { label: "No changes", status: "cancelled" },
  held: { label: "Held", status: "waiting" },
  failed: { label: "Failed", status: "failed" },
  interrupted: { label: "Interrupted", status: "cancelled" },
};

function passRates({ passRateBefore, passRate }: Round): string | undefined {
  const rates = new Set([passRateBefore, passRate].flatMap((rate) => (rate === undefined ? [] : formatPassRate(rate))));
  return rates.size > 0 ? `tests ${[...rates].join(" → ")}` : undefined;
}

/** Made of spans, so that it can be in a button. */
export function RoundHeading({ round }: { round: Round }): ReactNode {
  const { number, outcome, at, attempts, tokens, costUsd, commit, message } = round;
  const { label, status } = ROUND_OUTCOMES[outcome];
  const facts = [
    attempts.length > 0 && plural(attempts.length, "attempt"),
    passRates(round),
    tokens > 0 && `${formatCount(tokens)} tokens`,
    costUsd !== undefined && formatCost(costUsd),
  ];
  return (
    <span className="flex min-w-0 flex-1 gap-2.5">
      <span className="mt-0.75">
        <StatusIcon status={status} />
      </span>
      <span className="min-w-0 flex-1 wrap-anywhere">
        <span className="block font-medium">
          Round {number}: {label}
        </span>
        <span className="line-clamp-2 text-soft">{commit?.subject ?? message}</span>
        <span className="block text-xs text-muted">
          <Moment at={at} />
          {facts.map((fact) => fact && ` · ${fact}`)}
        </span>
      </span>
    </span>
  );
}

export function CommitLine({ commit }: Pick<Round, "commit">): ReactNode {
  if (!commit) return null;
  return (
    <p className="flex min-w-0 items-center gap-1.5 text-xs text-muted">
      <GitCommitHorizontal className="size-3.5" />
      <span className="min-w-0 wrap-anywhere">
        <code className="text-ink">{shortId(commit.hash)}</code> on {commit.branch}
      </span>
      <CopyButton text={commit.hash} what="the commit's hash" />
    </p>
  );
}
