import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, type Device } from "../../../_lib/api";
import { AgentAvatar } from "../../../_ui/avatar";
import { Button } from "../../../_ui/button";
import { List, ListRow } from "../../../_ui/list";
import { ErrorNote } from "../../../_ui/note";
import { NoClients } from "../agents/no-clients";

export function FoundClients({ device }: { device: Device }): ReactNode {
  const add = useMutation(api.agents.add.mutationOptions());
  if (!device.online || device.clients.length === 0) return <NoClients device={device} />;
  // Pairing offers the repository that it was run in, and that is what a first question will be about.
  const [project] = device.projects;

  return (
    <div className="space-y-2.5">
      <List label="Agents found">
        {device.clients.map(({ type, title, version }) => (
          <ListRow
            key={type}
            icon={<AgentAvatar />}
            title={title}
            facts={[version, project && `works in ${project.name}`]}
            actions={
              <Button
                size="small"
                aria-label={`Add ${title}`}
                disabled={add.isPending || add.isSuccess}
                onClick={() => add.mutate({ deviceId: device.id, type, projectId: project?.id })}
              >
                Add
              </Button>
            }
          />
        ))}
      </List>
      <ErrorNote error={add.error} />
    </div>
  );
}
