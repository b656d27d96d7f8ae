import type { Preset } from "@muster/connector/protocol";
import { useMutation } from "@tanstack/react-query";
import { CalendarClock, Webhook } from "lucide-react";
import { useState, type ReactNode } from "react";
import { v4 as uuid } from "uuid";
import { client } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { Checkbox } from "../../../../_ui/checkbox";
import { Dialog } from "../../../../_ui/dialog";
import { SelectField, TextField } from "../../../../_ui/field";
import { FormDialog } from "../../../../_ui/form-dialog";
import { Note } from "../../../../_ui/note";
import { Segmented } from "../../../../_ui/segmented";
import { useWorkspace } from "../../_shell/workspace";
import { NewAddress } from "../address";
import { PresetField } from "../preset-field";
import { reloadTriggers, type Trigger, type Workflow } from "../queries";
import { ScheduleFields } from "./schedule-fields";
import { ThreadField, WorkFields } from "./target-fields";
import { keyOf, targetFrom, useChoices, workflowKey } from "./targets";

const KINDS = [
  { id: "schedule", name: "On a schedule", Icon: CalendarClock },
  { id: "webhook", name: "From a webhook", Icon: Webhook },
] as const;

interface TriggerDialogProps {
  /** The one to change. */
  trigger?: Trigger;
  /** What a new one is to run. */
  workflow?: Workflow;
  onClose: () => void;
}

export default function TriggerDialog({ trigger, workflow, onClose }: TriggerDialogProps): ReactNode {
  const { workspace } = useWorkspace();
  const choices = useChoices();
  const [id] = useState(() => uuid());
  const [type, setType] = useState(trigger?.when.type ?? "schedule");
  const [key, setKey] = useState(trigger ? keyOf(trigger) : workflow && workflowKey(workflow.device.id, workflow.name));
  const [preset, setPreset] = useState<Preset | null>(null);
  const choice = key ? choices?.find((other) => other.key === key) : choices?.[0];

  const save = useMutation({
    gcTime: 0,
    async mutationFn(field: (name: string) => string): Promise<string | null> {
      if (!choice) throw new Error("Choose what it runs.");
      const settings = {
        name: field("name"),
        when:
          type === "schedule"
            ? { type, cron: field("cron"), timeZone: field("timeZone") }
            : { type, queue: field("queue") !== "" },
        target: targetFrom(choice, field),
        threadId: field("thread") || undefined,
      };
      if (trigger) return client.triggers.update.mutate({ triggerId: trigger.id, ...settings }).then(() => null);
      const granted = choice.isOwn && preset ? preset : undefined;
      return (await client.triggers.create.mutate({ id, workspace, preset: granted, ...settings })).url;
    },
    async onSuccess(url) {
      await reloadTriggers();
      if (!url) onClose();
    },
  });

  if (!choices) return null;
  if (save.data) {
    return (
      <Dialog title="The webhook is ready" onClose={onClose}>
        <NewAddress url={save.data} />
        <div className="mt-4 flex justify-end">
          <Button variant="primary" autoFocus onClick={onClose}>
            Done
          </Button>
        </div>
      </Dialog>
    );
  }
  const { when } = trigger ?? {};
  return (
    <FormDialog
      title={trigger ? `Edit ${trigger.name}` : "New automation"}
      action={trigger ? "Save" : "Create"}
      request={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <TextField
        label="Name"
        name="name"
        maxLength={100}
        autoComplete="off"
        required
        defaultValue={trigger?.name ?? workflow?.name}
      />
      {!trigger && (
        <div>
          <Segmented label="When" choices={KINDS} value={type} onChange={setType} />
        </div>
      )}
      {type === "schedule" ? (
        <ScheduleFields initial={when?.type === "schedule" ? when : undefined} />
      ) : (
        <Checkbox
          name="queue"
          label="Queue calls that arrive during a run"
          hint="Up to 20 runs. Otherwise such a call is refused."
          defaultChecked={when?.type === "webhook" && when.queue}
        />
      )}
      <SelectField label="Runs" required value={choice?.key ?? ""} onChange={({ target }) => setKey(target.value)}>
        {!choice && <option value="">Choose an agent or a workflow</option>}
        {choices.map((option) => (
          <option key={option.key} value={option.key}>
            {option.label}
          </option>
        ))}
      </SelectField>
      {choice && <WorkFields choice={choice} isWebhook={type === "webhook"} initial={trigger?.target} />}
      <div className="grid auto-cols-fr items-start gap-x-3 gap-y-4 sm:grid-flow-col">
        <ThreadField trigger={trigger} />
        {!trigger && choice?.isOwn && <PresetField value={preset} onChange={setPreset} />}
      </div>
      {!trigger && choice?.isOwn === false && (
        <Note tone="info">Its runs may wait for approvals until the agent’s owner grants it a preset.</Note>
      )}
      {trigger?.preset && !(trigger.canGrant && choice?.isOwn) && (
        <Note tone="warning">
          Changing what it runs, its prompt, its project or its thread withdraws the preset {trigger.preset}.
        </Note>
      )}
    </FormDialog>
  );
}
