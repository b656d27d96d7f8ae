import { Laptop } from "lucide-react";
import type { ReactNode } from "react";
import { client, type Device } from "../../../_lib/api";
import { ThingAvatar } from "../../../_ui/avatar";
import { ConfirmButton } from "../../../_ui/confirm-button";
import { Facts } from "../../../_ui/facts";
import { ListRow } from "../../../_ui/list";
import { Presence } from "../../../_ui/presence";
import { Moment } from "../../../_ui/time";

export function DeviceRow({ device }: { device: Device }): ReactNode {
  const { id, name, owner, online, system, version, clients, projects, load } = device;
  const noProjects = device.canControl ? (
    <span className="text-muted">
      None. Run <code className="text-xs text-soft">agent-connector projects add</code> in a repository.
    </span>
  ) : (
    "None"
  );

  return (
    <ListRow
      icon={<ThingAvatar icon={Laptop} />}
      title={name}
      badge={<Presence online={online} />}
      facts={[owner.name, system, version && `connector ${version}`]}
      actions={
        device.canUnpair && (
          <ConfirmButton
            action="Unpair"
            object={name}
            consequence="Its agents leave this workspace and their runs end at once. Threads and run history stay. To bring it back, pair it again."
            onConfirm={() => client.devices.unpair.mutate({ deviceId: id })}
          />
        )
      }
    >
      <Facts
        className="mt-3 mb-1 gap-y-1! sm:ml-10"
        facts={{
          Load: online && `${load.running} of ${load.capacity} slots in use`,
          "Last seen": !online && <Moment at={device.lastSeenAt} />,
          "Agents found": clients.map((found) => `${found.title} ${found.version ?? ""}`.trim()).join(", ") || "None",
          Projects: projects.map((project) => project.name).join(", ") || noProjects,
        }}
      />
    </ListRow>
  );
}
