import { isFinal } from "@muster/connector/protocol";
import { ListTree } from "lucide-react";
import Link from "next/link";
import { useMemo, useState, type ReactNode } from "react";
import type { Message, Run } from "../../../../_lib/api";
import { splitBlocks } from "../../../../_lib/blocks";
import type { LogItem } from "../../../../_lib/live/run-log";
import { useRunLog } from "../../../../_lib/live/use-run-log";
import { RetryButton, StopButton } from "../../../../_run/controls";
import { FailureNote, RunDuration, RunState } from "../../../../_run/state";
import { AgentAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { useWorkspace } from "../../_shell/workspace";
import { ChangeCard } from "../../runs/[id]/change-card";
import { LogTail } from "./log-tail";
import { MessageActions, type OnReply } from "./message-actions";
import { Turn } from "./turn";

/** Scrolling past a finished run longer than this does not fetch its events. */
const EAGER_EVENTS = 5000;

interface AgentTurnProps {
  run: Run;
  /** What the run ended with, which is known before its events are. */
  message?: Message;
  onReply: OnReply;
  onRetried: () => void;
}

export function AgentTurn({ run, message, onReply, onRetried }: AgentTurnProps): ReactNode {
  const reply = message?.kind === "chat" ? message.text : undefined;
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
    <Link href={`${base}/runs/${run.id}`} prefetch={false} className="hover:text-ink">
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
    <Turn
      avatar={<AgentAvatar />}
      name={run.kind === "check" ? "Checks" : run.agent.name}
      at={run.createdAt}
      aside={link}
      actions={message && <MessageActions message={message} onReply={onReply} />}
    >
      {!wanted && !log.end && (
        <Button variant="ghost" size="small" className="mt-1 -ml-2" onClick={() => setWanted(true)}>
          <ListTree /> Show the steps
        </Button>
      )}
      <LogTail items={items} openAsks={logged ? log.openAsks : []} run={run} />
      {run.change && <ChangeCard runId={run.id} change={run.change} />}
      {run.failure ? (
        <FailureNote failure={run.failure} action={action} />
      ) : (
        reply === undefined && <RunState run={run} action={action} />
      )}
    </Turn>
  );
}
