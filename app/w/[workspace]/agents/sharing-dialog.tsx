import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api, client, type Agent, type Outputs } from "../../../_lib/api";
import { Button } from "../../../_ui/button";
import { Checkbox } from "../../../_ui/checkbox";
import { Dialog } from "../../../_ui/dialog";
import { DialogSection } from "../../../_ui/dialog-section";
import { onFields, TextField } from "../../../_ui/field";
import { ErrorNote } from "../../../_ui/note";
import { Segmented } from "../../../_ui/segmented";
import { PeoplePicker } from "../threads/people-picker";

const AUDIENCES = [
  { id: "owner", name: "Only me" },
  { id: "people", name: "Some people" },
  { id: "everyone", name: "Everyone" },
];

const PERMISSIONS = {
  mayReadHistory: "Read and search history",
  mayPost: "Post messages besides its reply",
  mayMention: "Hand off to other agents",
  mayAttach: "Attach files",
};

interface SharingProps {
  agent: Agent;
  onClose: () => void;
}

export default function SharingDialog({ agent, onClose }: SharingProps): ReactNode {
  // Never from memory: saving an outdated form would share the agent again with someone who had lost it.
  const { data, error, isFetchedAfterMount } = useQuery(
    api.agents.settings.queryOptions({ agentId: agent.id }, { staleTime: 0 }),
  );
  if (!isFetchedAfterMount) return null;
  return (
    <Dialog title={`Share ${agent.name}`} onClose={onClose}>
      <ErrorNote error={error} />
      {data && <SharingForm agent={agent} settings={data} onClose={onClose} />}
    </Dialog>
  );
}

function SharingForm({
  agent,
  settings,
  onClose,
}: SharingProps & { settings: Outputs["agents"]["settings"] }): ReactNode {
  const agentId = agent.id;
  const before = settings.everyone ? "everyone" : settings.userIds.length > 0 ? "people" : "owner";
  const [audience, setAudience] = useState(before);
  const [picked, setPicked] = useState(settings.userIds);

  const save = useMutation({
    async mutationFn(field: (name: string) => string) {
      // The limits first, so that they hold before anyone new can ask.
      await client.agents.setPermissions.mutate({
        agentId,
        ...Object.fromEntries(Object.keys(PERMISSIONS).map((name) => [name, field(name) !== ""])),
        dailyRunCap: Number(field("runs")) || null,
        dailyTokenCap: Number(field("tokens")) || null,
      });
      const [everyone, userIds] = [audience === "everyone", audience === "people" ? picked : []];
      const projectIds = settings.projects.flatMap(({ id }) => (field(id) ? id : []));
      const same =
        everyone === settings.everyone &&
        String(userIds) === String(settings.userIds) &&
        settings.projects.every(({ id, isShared }) => isShared === projectIds.includes(id));
      if (!same) await client.agents.share.mutate({ agentId, everyone, userIds, projectIds });
    },
    onSuccess: onClose,
  });

  return (
    <form onSubmit={onFields(save.mutate)}>
      <DialogSection
        title="Who may use it"
        hint={`Their requests run on ${agent.device.name}, under its policy. Approvals come to you and its approvers.`}
      >
        <div>
          <Segmented label="Shared with" choices={AUDIENCES} value={audience} onChange={setAudience} />
        </div>
        {audience === "people" && <PeoplePicker userIds={picked} onChange={setPicked} />}
      </DialogSection>
      {audience !== "owner" && settings.projects.length > 0 && (
        <DialogSection title="Where they may use it" hint="They can have it read its own folder, and these projects.">
          <div>
            {settings.projects.map(({ id, name, isShared }) => (
              <Checkbox key={id} name={id} label={name} defaultChecked={isShared || before === "owner"} />
            ))}
          </div>
        </DialogSection>
      )}
      <DialogSection title="What it may do in the workspace">
        <div>
          {(Object.keys(PERMISSIONS) as (keyof typeof PERMISSIONS)[]).map((name) => (
            <Checkbox key={name} name={name} label={PERMISSIONS[name]} defaultChecked={settings[name]} />
          ))}
        </div>
      </DialogSection>
      <DialogSection title="Daily cap" hint="Counts everyone’s use but yours, and starts again at midnight UTC.">
        <div className="grid grid-cols-2 gap-3">
          <TextField
            label="Runs"
            name="runs"
            type="number"
            min={1}
            placeholder="No cap"
            defaultValue={settings.dailyRunCap ?? ""}
          />
          <TextField
            label="Tokens"
            name="tokens"
            type="number"
            min={1}
            placeholder="No cap"
            defaultValue={settings.dailyTokenCap ?? ""}
          />
        </div>
      </DialogSection>
      <div className="sticky -bottom-5 -mx-5 -mb-5 space-y-3 border-t bg-raised px-5 py-3">
        <ErrorNote error={save.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={save.isPending}>
            Save
          </Button>
        </div>
      </div>
    </form>
  );
}
