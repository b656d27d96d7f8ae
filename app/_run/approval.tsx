import { isFinal } from "@muster/connector/protocol";
import { useMutation } from "@tanstack/react-query";
import { Check, ShieldCheck, ShieldQuestionMark, ShieldX, X } from "lucide-react";
import { useState, type MouseEvent, type ReactNode } from "react";
import { api, type Run } from "../_lib/api";
import type { ApprovalItem } from "../_lib/live/run-log";
import { Button } from "../_ui/button";
import { Input } from "../_ui/field";
import { ErrorNote } from "../_ui/note";
import { Exact } from "../_ui/text/exact";
import { AskCard, Delivering } from "./ask-card";
import { CallDetail } from "./call-detail";
import { Step } from "./step";

interface ApprovalProps {
  item: ApprovalItem;
  run: Run;
}

export function Approval({ item, run }: ApprovalProps): ReactNode {
  const { answer, call, cwd, reason } = item;
  const detail = (
    <>
      <CallDetail call={call} whole />
      <p className="text-xs wrap-anywhere text-muted">
        In{" "}
        <code className="text-soft">
          <Exact text={cwd} />
        </code>{" "}
        on {run.device.name}. {reason}
      </p>
    </>
  );

  if (!answer && !isFinal(run.status)) {
    return (
      <AskCard label="Approval needed" icon={ShieldQuestionMark} run={run} footer={<Decision item={item} run={run} />}>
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
  const verdict = answer?.by ? `${allowed ? "Allowed" : "Denied"} by ${answer.by}` : "Approval not given";
  return (
    <Step
      icon={allowed ? <ShieldCheck className="text-good" /> : <ShieldX className={answer && "text-bad"} />}
      title={answer?.note ? `${verdict}: ${answer.note}` : verdict}
    >
      {detail}
      {answer?.note && <p className="wrap-anywhere text-soft">{answer.note}</p>}
    </Step>
  );
}

function Decision({ item, run }: ApprovalProps): ReactNode {
  const [note, setNote] = useState("");
  const decide = useMutation(api.approvals.decide.mutationOptions());
  if (decide.isSuccess || run.answeredAskIds.includes(item.id)) return <Delivering run={run} />;
  if (!run.canApprove) return <p className="text-muted">Only the owner of {run.agent.name} can decide.</p>;

  const send =
    (decision: "allow" | "deny") =>
    (click: MouseEvent): void => {
      // The next approval can appear in the same place between the two halves of a double click.
      if (click.detail < 2) decide.mutate({ approvalId: item.id, decision, note });
    };
  return (
    <>
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-[1fr_6rem_6rem]">
        <Input
          aria-label="Note for the agent"
          placeholder="Add a note (optional)"
          className="max-sm:col-span-2"
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        <Button disabled={decide.isPending} onClick={send("deny")}>
          <X className="text-bad" /> Deny
        </Button>
        <Button disabled={decide.isPending} onClick={send("allow")}>
          <Check className="text-good" /> Allow
        </Button>
      </div>
      <ErrorNote error={decide.error} />
    </>
  );
}
