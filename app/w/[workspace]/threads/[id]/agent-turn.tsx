import { isFinal } from "@muster/connector/protocol";
import { ListTree } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import type { Message, Run } from "../../../../_lib/api";
import { splitBlocks } from "../../../../_lib/blocks";
import { useRunLog } from "../../../../_lib/live/use-run-log";
import { RetryButton, StopButton } from "../../../../_run/controls";
import { FailureNote, RunDuration, RunState } from "../../../../_run/state";
import { AgentAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { LazyLink } from "../../../../_ui/lazy-link";
import { useWorkspace } from "../../_shell/workspace";
import { ChangeCard } from "../../runs/[id]/change-card";
import { isEager } from "./eager-logs";
import { LogTail } from "./log-tail";
import { MessageActions, type OnReply } from "./message-actions";
import type { Log } from "./stretch";
import { Turn } from "./turn";

const NO_LOG: Log = { items: [], skipped: 0, openAsks: [] };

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
  const [wanted, setWanted] = useState(!ended || isEager(run));
  const log = useRunLog(run, wanted);
  const logged = seenLive || log.end ? log : undefined;

  const shown = useMemo((): Log => {
    const known = logged ?? NO_LOG;
    if (reply === undefined || known.items.some(({ type }) => type === "text")) return known;
    const blocks = splitBlocks(reply).map((text) => ({ type: "text" as const, at: 0, text }));
    return { ...known, items: [...known.items, ...blocks] };
  }, [logged, reply]);

  const link = (
    <LazyLink href={`${base}/runs/${run.id}`} className="hover:text-ink">
      {run.startedAt && (
        <>
          <RunDuration run={run} /> ·{" "}
        </>
      )}
      View run
    </LazyLink>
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
      <LogTail key={logged ? "log" : "reply"} log={shown} run={run} />
      {run.change && <ChangeCard runId={run.id} change={run.change} />}
      {run.failure ? (
        <FailureNote failure={run.failure} action={action} />
      ) : (
        reply === undefined && <RunState run={run} action={action} />
      )}
    </Turn>
  );
}
