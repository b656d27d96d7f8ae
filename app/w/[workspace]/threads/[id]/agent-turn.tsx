import { isFinal } from "@muster/connector/protocol";
import { ListTree } from "lucide-react";
import Link from "next/link";
import { useMemo, useState, type ReactNode } from "react";
import type { Run } from "../../../../_lib/api";
import { splitBlocks } from "../../../../_lib/blocks";
import type { LogItem } from "../../../../_lib/live/run-log";
import { useRunLog } from "../../../../_lib/live/use-run-log";
import { RetryButton, StopButton } from "../../../../_run/controls";
import { FailureNote, RunDuration, RunState } from "../../../../_run/state";
import { AgentAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { useWorkspace } from "../../_shell/workspace";
import { LogTail } from "./log-tail";
import { Turn } from "./turn";

/** Scrolling past a finished run longer than this does not fetch its events. */
const EAGER_EVENTS = 5000;

interface AgentTurnProps {
  run: Run;
  /** The text of a finished reply, which is known before the run's events are. */
  reply?: string;
  onRetried: () => void;
}

export function AgentTurn({ run, reply, onRetried }: AgentTurnProps): ReactNode {
  const { base } = useWorkspace();
  const ended = isFinal(run.status);
  const [seenLive] = useState(!ended);
  const [wanted, setWanted] = useState(!ended || run.lastSeq <= EAGER_EVENTS);
  const log = useRunLog(run, wanted);
  const logged = seenLive || log.end ? log.items : undefined;

  const items = useMemo((): readonly LogItem[] => {
    if (reply === undefined || logged?.some(({ type }) => type === "text")) return logged ?? [];
    return [...(logged ?? []), ...splitBlocks(reply).map((text) => ({ type: "text" as const, at: 0, text }))];
  }, [logged, reply]);

  const link = (
    <Link href={`${base}/runs/${run.id}`} prefetch={false} className="ml-auto shrink-0 hover:text-ink">
      {run.startedAt && (
        <>
          <RunDuration run={run} /> ·{" "}
        </>
      )}
      View run
    </Link>
  );
  const action = ended ? <RetryButton run={run} onStarted={onRetried} /> : <StopButton run={run} />;

  return (
    <Turn avatar={<AgentAvatar />} name={run.agent.name} at={run.createdAt} aside={link}>
      {!wanted && !log.end && (
        <Button variant="ghost" size="small" className="mt-1 -ml-2" onClick={() => setWanted(true)}>
          <ListTree /> Show the steps
        </Button>
      )}
      <LogTail items={items} openAsks={logged ? log.openAsks : []} run={run} />
      {run.failure ? (
        <FailureNote failure={run.failure} action={action} />
      ) : (
        reply === undefined && <RunState run={run} action={action} />
      )}
    </Turn>
  );
}
