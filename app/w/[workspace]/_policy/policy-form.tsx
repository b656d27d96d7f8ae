import { type Preset, PRESET_SUMMARIES, PRESETS, type Rules } from "@muster/connector/protocol";
import { useMutation } from "@tanstack/react-query";
import { useState, type MouseEvent, type ReactNode } from "react";
import { api } from "../../../_lib/api";
import { refresh } from "../../../_lib/live/live";
import { Button } from "../../../_ui/button";
import { onFields, SelectField } from "../../../_ui/field";
import { ErrorNote } from "../../../_ui/note";
import { Spinner } from "../../../_ui/spinner";
import { RehearsalReport, type Report } from "./rehearsal-report";
import { RuleList } from "./rule-list";

interface PolicyFormProps {
  saved: Rules;
  editable: boolean;
  /** Of the two presets. */
  labels: Record<"owner" | "others", string>;
  /** What it means to set no preset at this level. */
  unset: { name: string; hint: string };
  rehearse: (policy: Rules) => Promise<Report>;
  save: (policy: Rules) => Promise<unknown>;
}

/** One level of the policy. */
export function PolicyForm({ saved, editable, labels, unset, ...actions }: PolicyFormProps): ReactNode {
  const [draft, setDraft] = useState<Rules>();
  const policy = draft ?? saved;
  const rehearsal = useMutation({ mutationFn: actions.rehearse });
  const save = useMutation({
    mutationFn: actions.save,
    onSuccess: () => refresh(api.policy.pathKey()).then(() => edit(undefined)),
  });

  function edit(next: Rules | undefined): void {
    setDraft(next);
    // It was about another draft.
    rehearsal.reset();
  }

  function rehearse({ currentTarget }: MouseEvent<HTMLButtonElement>): void {
    if (currentTarget.form?.reportValidity()) rehearsal.mutate(policy);
  }

  return (
    <form aria-label="Policy" className="space-y-4" onSubmit={onFields(() => save.mutate(policy))}>
      <fieldset disabled={!editable || save.isPending} className="min-w-0 space-y-4">
        <div className="grid items-start gap-4 sm:grid-cols-2">
          {(["owner", "others"] as const).map((whose) => (
            <SelectField
              key={whose}
              label={labels[whose]}
              hint={policy[whose] ? PRESET_SUMMARIES[policy[whose]] : unset.hint}
              value={policy[whose] ?? ""}
              onChange={({ target }) => edit({ ...policy, [whose]: (target.value as Preset | "") || undefined })}
            >
              <option value="">{unset.name}</option>
              {PRESETS.map((preset) => (
                <option key={preset}>{preset}</option>
              ))}
            </SelectField>
          ))}
        </div>
        <RuleList rules={policy.rules} editable={editable} onChange={(rules) => edit({ ...policy, rules })} />
      </fieldset>
      {editable && (
        <div className="flex flex-wrap items-center gap-2 border-t pt-4">
          <Button disabled={rehearsal.isPending} onClick={rehearse}>
            {rehearsal.isPending && <Spinner />} Rehearse on the past week
          </Button>
          <Button type="submit" variant="primary" disabled={!draft || save.isPending}>
            Save
          </Button>
          {draft && (
            <Button variant="ghost" onClick={() => edit(undefined)}>
              Discard
            </Button>
          )}
          <p role="status" className="text-muted">
            {save.isSuccess && !draft && "Saved. It holds from the next run."}
          </p>
        </div>
      )}
      <ErrorNote error={(draft && save.error) ?? rehearsal.error} />
      {rehearsal.data && <RehearsalReport report={rehearsal.data} />}
    </form>
  );
}
