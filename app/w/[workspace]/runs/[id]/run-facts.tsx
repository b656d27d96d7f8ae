import Link from "next/link";
import type { ReactNode } from "react";
import type { Run } from "../../../../_lib/api";
import { formatCost, formatDuration } from "../../../../_lib/format";
import { RunDuration } from "../../../../_run/state";
import { Status } from "../../../../_run/status";
import { Facts } from "../../../../_ui/facts";
import { Moment } from "../../../../_ui/time";
import { useWorkspace } from "../../_shell/workspace";
import { KINDS } from "../filters";

export function RunFacts({ run }: { run: Run }): ReactNode {
  const { base } = useWorkspace();
  const { thread, createdAt, startedAt, inputTokens, outputTokens, costUsd } = run;
  const reported = (inputTokens ?? outputTokens ?? costUsd) !== null;
  return (
    <div className="divide-y *:py-4 *:first:pt-0 *:last:pb-0">
      <Facts
        facts={{
          Status: <Status status={run.status} />,
          Kind: KINDS.find(({ id }) => id === run.kind)?.name,
          Requester: run.requester.name,
          Agent: run.agent.name,
          Device: run.device.name,
          Project: run.project?.name,
          Thread: thread && (
            <Link href={`${base}/threads/${thread.id}`} className="text-accent-ink hover:underline">
              {thread.title}
            </Link>
          ),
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
