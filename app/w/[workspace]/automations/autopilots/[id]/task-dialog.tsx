import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../../../../../_lib/api";
import { TextAreaField } from "../../../../../_ui/field";
import { FormDialog } from "../../../../../_ui/form-dialog";
import { type Autopilot, reloadAutopilots } from "../queries";

export default function TaskDialog({ autopilot, onClose }: { autopilot: Autopilot; onClose: () => void }): ReactNode {
  const save = useMutation(
    api.autopilots.setTask.mutationOptions({ onSuccess: () => reloadAutopilots().then(onClose) }),
  );
  return (
    <FormDialog
      title={`Edit the task of ${autopilot.name}`}
      action="Save"
      request={save}
      onSubmit={(field) => save.mutate({ autopilotId: autopilot.id, task: field("task") })}
      onClose={onClose}
    >
      <TextAreaField
        label="Task"
        name="task"
        hint={`It is saved in the config on ${autopilot.device.name}, and counts from the next round on.`}
        defaultValue={autopilot.task}
        required
      />
    </FormDialog>
  );
}
