import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api, type Device } from "../../../_lib/api";
import { SelectField, TextField } from "../../../_ui/field";
import { FormDialog } from "../../../_ui/form-dialog";
import { NoClients } from "./no-clients";

export default function AddAgentDialog({ devices, onClose }: { devices: Device[]; onClose: () => void }): ReactNode {
  const [deviceId, setDeviceId] = useState(devices.find(({ online }) => online)?.id);
  const add = useMutation(api.agents.add.mutationOptions({ onSuccess: onClose }));
  const device = devices.find(({ id }) => id === deviceId) ?? devices[0];
  if (!device) return null;

  const ready = device.online && device.clients.length > 0;
  const submit = (field: (name: string) => string): void =>
    add.mutate({
      deviceId: device.id,
      type: field("type"),
      name: field("name").trim() || undefined,
      projectId: field("project") || undefined,
    });

  return (
    <FormDialog
      title="Add an agent"
      action="Add agent"
      request={add}
      disabled={!ready}
      onSubmit={submit}
      onClose={onClose}
    >
      <SelectField label="Device" value={device.id} onChange={({ target }) => setDeviceId(target.value)}>
        {devices.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      {ready ? (
        <>
          <SelectField label="Type" name="type">
            {device.clients.map(({ type, title }) => (
              <option key={type} value={type}>
                {title}
              </option>
            ))}
          </SelectField>
          <SelectField label="Folder" name="project" hint="Where it works in a thread that has picked no project.">
            <option value="">A new, empty folder</option>
            {device.projects.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </SelectField>
          <TextField
            label="Name"
            name="name"
            hint="What people write after @. Leave it empty to name it after its type and you."
            autoComplete="off"
            autoCapitalize="none"
          />
        </>
      ) : (
        <NoClients device={device} />
      )}
    </FormDialog>
  );
}
