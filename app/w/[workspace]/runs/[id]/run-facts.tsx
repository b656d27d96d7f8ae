import { formatCost } from "@muster/connector/protocol";
import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api, type Run } from "../../../../_lib/api";
import { formatDuration } from "../../../../_lib/format";
import { RunDuration } from "../../../../_run/state";
import { Status } from "../../../../_run/status";
import { Facts } from "../../../../_ui/facts";
import { Moment } from "../../../../_ui/time";
import { useWorkspace } from "../../_shell/workspace";
import { KINDS } from "../filters";

const LINK = "text-accent-ink hover:underline";

/** An agent's owner sees all of its runs, also those in a thread that is closed to them. */
function ThreadLink({ thread }: Pick<Run, "thread">): ReactNode {
  const { base } = useWorkspace();
  if (!thread) return <span className="text-muted">A private thread that you are not in</span>;
  return (
    <Link href={`${base}/threads/${thread.id}`} className={LINK}>
      {thread.title}
    </Link>
  );
}

function ParentLink({ runId }: { runId: string }): ReactNode {
  const { base } = useWorkspace();
  const { data, error } = useQuery(api.runs.get.queryOptions({ runId }));
  if (!data) return <span className="text-muted">{error ? "Another agent" : "…"}</span>;
  return (
    <Link href={`${base}/runs/${runId}`} className={LINK}>
      {data.agent.name}
    </Link>
  );
}

export function RunFacts({ run }: { run: Run }): ReactNode {
  const { thread, createdAt, startedAt, inputTokens, outputTokens, costUsd } = run;
  const reported = (inputTokens ?? outputTokens ?? costUsd) !== null;
  return (
    <div className="divide-y *:py-4 *:first:pt-0 *:last:pb-0">
      <Facts
        facts={{
          Status: <Status status={run.status} />,
          Kind: KINDS.find(({ id }) => id === run.kind)?.name,
          Requester: run.requester.name,
          [run.kind === "workflow" || run.kind === "step" ? "Workflow" : "Agent"]: run.agent.name,
          Device: run.device.name,
          Project: run.project?.name,
          Thread: (run.kind === "reply" || thread) && <ThreadLink thread={thread} />,
          [run.kind === "reply" ? "Handed off by" : "Started by"]: run.parentId && <ParentLink runId={run.parentId} />,
        }}
      />
      <Facts
        facts={{
          Requested: <Moment at={createdAt} />,
          "In the queue": startedAt && formatDuration(Date.parse(startedAt) - Date.parse(createdAt)),
          Duration: startedAt && <RunDuration run={run} />,
        }}
      />
      <Facts
        facts={{
          "Tokens in": inputTokens?.toLocaleString("en"),
          "Tokens out": outputTokens?.toLocaleString("en"),
          Cost: costUsd !== null && formatCost(costUsd),
          Usage: !reported && <span className="text-muted">None reported</span>,
        }}
      />
    </div>
  );
}
