import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api, type Device } from "../../../_lib/api";
import { Button } from "../../../_ui/button";
import { Dialog } from "../../../_ui/dialog";
import { onFields, SelectField, TextField } from "../../../_ui/field";
import { ErrorNote } from "../../../_ui/note";
import { NoClients } from "./no-clients";

export default function AddAgentDialog({ devices, onClose }: { devices: Device[]; onClose: () => void }): ReactNode {
  const [deviceId, setDeviceId] = useState(devices.find(({ online }) => online)?.id);
  const add = useMutation(api.agents.add.mutationOptions({ onSuccess: onClose }));
  const device = devices.find(({ id }) => id === deviceId) ?? devices[0];
  if (!device) return null;

  const ready = device.online && device.clients.length > 0;
  const submit = onFields((field) =>
    add.mutate({
      deviceId: device.id,
      type: field("type"),
      name: field("name").trim() || undefined,
      projectId: field("project") || undefined,
    }),
  );

  return (
    <Dialog title="Add an agent" onClose={onClose}>
      <form className="grid gap-4" onSubmit={submit}>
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
        <ErrorNote error={add.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!ready || add.isPending}>
            Add agent
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
