import type { GrantOffer, GrantScope } from "@muster/connector/protocol";
import { useMutation } from "@tanstack/react-query";
import { Check, X } from "lucide-react";
import { useState, type MouseEvent, type ReactNode } from "react";
import { api, type AskingRun } from "../_lib/api";
import type { ApprovalItem } from "../_lib/live/run-log";
import { Button } from "../_ui/button";
import { Input } from "../_ui/field";
import { ErrorNote } from "../_ui/note";
import { Segmented } from "../_ui/segmented";
import { Exact } from "../_ui/text/exact";
import { Delivering } from "./ask-card";

type Reach = "once" | GrantScope;

const REACHES: Record<Reach, string> = { once: "Once", thread: "This thread", project: "Always" };

function ReachPicker({
  offer,
  ...picked
}: {
  offer: GrantOffer;
  value: Reach;
  onChange: (reach: Reach) => void;
}): ReactNode {
  const choices = (["once", ...offer.scopes] as const).map((id) => ({ id, name: REACHES[id] }));
  const where = `${offer.scopes.includes("thread") ? "For this thread, or always" : "Always"} in ${offer.project}`;
  return (
    <div className="flex items-center gap-x-3 gap-y-1.5 max-sm:flex-wrap">
      <div className="shrink-0">
        <Segmented label="How long to allow" choices={choices} {...picked} />
      </div>
      <p className="min-w-0 text-xs wrap-anywhere whitespace-pre-wrap text-muted">
        {where}, you can allow{" "}
        <span className="text-ink">
          <Exact text={offer.covers} />
        </span>
        . That holds only when {offer.requester ? `${offer.requester} asks` : "you ask"}.
      </p>
    </div>
  );
}

/** The controls of an open approval. */
export function Decision({ item: { id, offer }, run }: { item: ApprovalItem; run: AskingRun }): ReactNode {
  const [note, setNote] = useState("");
  const [reach, setReach] = useState<Reach>("once");
  const decide = useMutation(api.approvals.decide.mutationOptions());
  if (decide.isSuccess || run.answeredAskIds.includes(id)) return <Delivering run={run} />;
  if (!run.canApprove)
    return <p className="text-muted">Only the owner of {run.agent.name} and its approvers can decide.</p>;

  const send =
    (decision: "allow" | "deny") =>
    (click: MouseEvent): void => {
      const remember = decision === "allow" && reach !== "once" ? reach : undefined;
      // The next approval can appear in the same place between the two halves of a double click.
      if (click.detail < 2) decide.mutate({ approvalId: id, decision, note, remember });
    };
  return (
    <>
      {offer && run.canRemember && <ReachPicker offer={offer} value={reach} onChange={setReach} />}
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-[1fr_6rem_6rem]">
        <Input
          aria-label="Note for the agent"
          placeholder="If you deny, say why (optional)"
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
