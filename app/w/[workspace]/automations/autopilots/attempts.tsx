import { formatPassRate, GATE_TITLES, type Gate, type RunStatus } from "@muster/connector/protocol";
import type { ReactNode } from "react";
import { StatusIcon } from "../../../../_run/status";
import { LazyLink } from "../../../../_ui/lazy-link";
import { useWorkspace } from "../../_shell/workspace";
import type { Round } from "./queries";

type Attempt = Round["attempts"][number];

/** Words, and the status whose icon goes with them. */
export interface Look {
  label: string;
  status: RunStatus;
}

const RESULTS: Record<Attempt["result"], Look> = {
  passed: { label: "passed the audit", status: "completed" },
  rejected: { label: "was rejected", status: "failed" },
  held: { label: "was held", status: "waiting" },
  unable: { label: "did not get to an audit", status: "cancelled" },
  rebased: { label: "passed, but the branch had moved", status: "queued" },
};

const GATE_RESULTS: Record<Gate["result"], Look> = {
  pass: { label: "Passed", status: "completed" },
  fail: { label: "Failed", status: "failed" },
  hold: { label: "Held", status: "waiting" },
  accepted: { label: "Accepted", status: "completed" },
};

function Gates({ gates }: { gates: Gate[] }): ReactNode {
  return (
    <ul aria-label="Gates" className="mt-1.5 grid gap-x-4 gap-y-1 text-xs @lg:grid-cols-2">
      {gates.map(({ name, result, detail }) => {
        const { label, status } = GATE_RESULTS[result];
        const isPass = result === "pass";
        return (
          <li key={name} className={isPass ? "flex gap-1.5 text-muted" : "-order-1 col-span-full flex gap-1.5"}>
            <span className="mt-px">
              <StatusIcon status={status} />
            </span>
            <p className="min-w-0">
              <span className={isPass ? "sr-only" : "font-medium"}>{label}: </span>
              {GATE_TITLES[name]}
              {detail && <span className="block whitespace-pre-line text-soft">{detail}</span>}
            </p>
          </li>
        );
      })}
    </ul>
  );
}

function AttemptItem({ attempt }: { attempt: Attempt }): ReactNode {
  const runs = `${useWorkspace().base}/runs`;
  const { cli, result, summary, gates, passRate, claimedPassRate, runId, testRunId, hasDiff } = attempt;
  const links = { Log: runId, Diff: runId && hasDiff && `${runId}/changes`, Tests: testRunId };
  return (
    <li className="flex gap-2.5 py-2.5">
      <span className="mt-0.75">
        <StatusIcon status={RESULTS[result].status} />
      </span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="flex flex-wrap items-baseline gap-x-3">
          <span className="mr-auto">
            <span className="font-medium">{cli}</span> {RESULTS[result].label}
          </span>
          {Object.entries(links).map(
            ([name, path]) =>
              path && (
                <LazyLink key={name} href={`${runs}/${path}`} className="py-1 text-xs text-accent-ink hover:underline">
                  {name}
                </LazyLink>
              ),
          )}
        </p>
        <p className="text-soft">{summary}</p>
        {passRate !== undefined && (
          <p className="text-xs text-muted">
            Measured {formatPassRate(passRate)}
            {claimedPassRate !== undefined &&
              claimedPassRate !== passRate &&
              `, claimed ${formatPassRate(claimedPassRate)}`}
          </p>
        )}
        {gates.length > 0 && <Gates gates={gates} />}
      </div>
    </li>
  );
}

export function Attempts({ attempts }: Pick<Round, "attempts">): ReactNode {
  if (attempts.length === 0) return null;
  return (
    <ol aria-label="Attempts" className="@container divide-y border-t">
      {attempts.map((attempt, index) => (
        <AttemptItem key={index} attempt={attempt} />
      ))}
    </ol>
  );
}
