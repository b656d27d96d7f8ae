import { isFinal } from "@muster/connector/protocol";
import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleDashed, Play } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { v4 as uuid } from "uuid";
import { api, type Run } from "../../../../../_lib/api";
import { shortId } from "../../../../../_lib/format";
import { refresh } from "../../../../../_lib/live/live";
import { useRunLog } from "../../../../../_lib/live/use-run-log";
import { CheckVerdict, type Check } from "../../../../../_run/check";
import { LogRow } from "../../../../../_run/log-row";
import { Button } from "../../../../../_ui/button";
import { toastError } from "../../../../../_ui/toast";
import { useWorkspace } from "../../../_shell/workspace";
import type { Review } from "./review";

function CheckLine({ check, tree }: { check: Check; tree: string }): ReactNode {
  const { base } = useWorkspace();
  const { runId, result, failure } = check;
  return (
    <p className="flex min-w-0 flex-wrap items-center gap-x-2">
      <Link href={`${base}/runs/${runId}`} className="font-medium hover:underline">
        <CheckVerdict check={check} tree={tree} />
      </Link>
      {result ? (
        <span className="flex min-w-0 gap-2 text-xs text-muted">
          <code className="max-w-56 truncate">{result.command}</code>
          {result.tree && <span className="shrink-0">on tree {shortId(result.tree)}</span>}
        </span>
      ) : (
        <span className="text-xs wrap-anywhere text-muted">{failure?.message}</span>
      )}
    </p>
  );
}

/** The latest check and, if that is another, the latest on the tree under review. */
export function Checks({ review: { run, change, state, shown } }: { review: Review }): ReactNode {
  const request = useMutation(
    api.changes.check.mutationOptions({ onSuccess: () => refresh(api.changes.get.pathKey()), onError: toastError }),
  );
  const [latest] = change.checks;
  const listed = [...new Set([latest, change.checks.find(({ result }) => result?.tree === shown.tree)])];
  const idle = !latest || isFinal(latest.status);

  return (
    <div role="group" aria-label="Checks" className="flex min-w-0 items-center gap-3">
      <div aria-live="polite" className="min-w-0">
        {listed.map((check) => check && <CheckLine key={check.runId} check={check} tree={shown.tree} />)}
        {!latest && (
          <p className="flex items-center gap-1.5 text-muted">
            <CircleDashed className="size-3.5!" />
            {state?.hasCheck === false ? "This project has no check command" : "No checks have run"}
          </p>
        )}
      </div>
      {change.canCheck && state?.hasCheck && (
        <Button
          size="small"
          disabled={!idle || request.isPending}
          onClick={() => request.mutate({ id: uuid(), runId: run.id })}
        >
          <Play /> Run checks
        </Button>
      )}
    </div>
  );
}

function OpenAsks({ run }: { run: Run }): ReactNode {
  const { items, openAsks } = useRunLog(run);
  return openAsks.map((index) => items[index] && <LogRow key={index} item={items[index]} run={run} />);
}

/** A check that waits can be allowed without leaving the review. */
export function CheckApproval({ runId }: { runId: string }): ReactNode {
  const run = useQuery(api.runs.get.queryOptions({ runId })).data;
  return <div className="max-h-[45dvh] max-w-2xl overflow-y-auto">{run && <OpenAsks key={run.id} run={run} />}</div>;
}
