import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api, type Agent } from "../../../../_lib/api";
import { refresh } from "../../../../_lib/live/live";
import { Button } from "../../../../_ui/button";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { PeoplePicker } from "../../threads/people-picker";

const LEAD =
  "Besides you, they are told of every approval and can allow it once or deny it, also for their own requests. " +
  "They see the command or the edit and who asked, but gain no access to the thread.";

export function Approvers({
  agent,
  approvers,
}: {
  agent: Agent;
  approvers: { id: string; name: string }[];
}): ReactNode {
  const [draft, setDraft] = useState<string[]>();
  const userIds = draft ?? approvers.map(({ id }) => id);
  const save = useMutation(
    api.approvals.setApprovers.mutationOptions({
      onSuccess: () => refresh(api.policy.pathKey()).then(() => setDraft(undefined)),
    }),
  );
  if (!agent.canControl) {
    return <Section title="Approvers">{[agent.owner, ...approvers].map(({ name }) => name).join(", ")}</Section>;
  }
  return (
    <Section title="Approvers" lead={LEAD}>
      <PeoplePicker withoutViewers userIds={userIds} onChange={setDraft} />
      <Button disabled={!draft || save.isPending} onClick={() => save.mutate({ agentId: agent.id, userIds })}>
        Save approvers
      </Button>
      <ErrorNote error={save.error} />
    </Section>
  );
}
