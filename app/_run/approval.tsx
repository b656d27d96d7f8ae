import { isFinal } from "@muster/connector/protocol";
import { ShieldCheck, ShieldQuestionMark, ShieldX } from "lucide-react";
import type { ReactNode } from "react";
import type { AskingRun } from "../_lib/api";
import type { ApprovalItem } from "../_lib/live/run-log";
import { Exact } from "../_ui/text/exact";
import { AskCard } from "./ask-card";
import { CallDetail } from "./call-detail";
import { Decision } from "./decision";
import { Step } from "./step";

interface ApprovalProps {
  item: ApprovalItem;
  run: AskingRun;
}

export function Approval({ item, run }: ApprovalProps): ReactNode {
  const { answer, call, cwd, reason } = item;
  const detail = (
    <>
      <CallDetail call={call} whole folder={call.cwd ?? cwd} />
      <p className="text-xs wrap-anywhere text-muted">
        In{" "}
        <code className="text-soft">
          <Exact text={call.cwd ?? cwd} />
        </code>{" "}
        on {run.device.name}. {reason}
      </p>
    </>
  );

  if (!answer && !isFinal(run.status)) {
    return (
      <AskCard
        label="Approval needed"
        icon={ShieldQuestionMark}
        run={run}
        footer={<Decision key={item.id} item={item} run={run} />}
      >
        {!call.command && !call.edits?.length && (
          <p className="line-clamp-2 wrap-anywhere text-soft">
            <Exact text={call.title} />
          </p>
        )}
        {detail}
      </AskCard>
    );
  }

  const allowed = answer?.decision === "allow";
  const reach = answer?.remember
    ? `, and the like ${answer.remember === "thread" ? "in this thread" : "from now on"}`
    : "";
  const verdict = answer?.by ? `${allowed ? "Allowed" : "Denied"} by ${answer.by}${reach}` : "Approval not given";
  return (
    <Step
      icon={allowed ? <ShieldCheck className="text-good" /> : <ShieldX className={answer && "text-bad"} />}
      title={answer?.note ? `${verdict}: ${answer.note}` : verdict}
    >
      {detail}
      {answer?.remember && item.offer && (
        <p className="text-xs wrap-anywhere text-muted">
          Remembered: <Exact text={item.offer.covers} />.
        </p>
      )}
      {answer?.note && <p className="wrap-anywhere text-soft">{answer.note}</p>}
    </Step>
  );
}
