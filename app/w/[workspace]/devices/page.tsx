"use client";

import { Laptop, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "../../../_ui/button";
import { Empty } from "../../../_ui/empty";
import { List } from "../../../_ui/list";
import { onDemand } from "../../../_ui/on-demand";
import { LoadFailure, PageBody, PageHeader } from "../_shell/page-frame";
import { useDevices } from "../_shell/queries";
import { useWorkspace } from "../_shell/workspace";
import { DeviceRow } from "./device-row";

const ConnectDialog = onDemand(() => import("./connect-dialog"));

export default function DevicesPage(): ReactNode {
  const { canWrite } = useWorkspace();
  const query = useDevices();
  const devices = query.data;
  const [connecting, setConnecting] = useState(false);
  const connect = (): void => setConnecting(true);

  return (
    <>
      <PageHeader title="Devices">
        {canWrite && Boolean(devices?.length) && (
          <Button size="small" onClick={connect}>
            <Plus /> Connect a device
          </Button>
        )}
      </PageHeader>
      {!devices ? (
        <LoadFailure query={query} />
      ) : devices.length === 0 ? (
        <Empty
          icon={Laptop}
          title="No devices yet"
          action={
            canWrite && (
              <Button variant="primary" onClick={connect}>
                Connect a device
              </Button>
            )
          }
        >
          Agents run on people’s own machines. Pairing one takes a single line in its terminal.
        </Empty>
      ) : (
        <PageBody>
          <List label="Devices">
            {devices.map((device) => (
              <DeviceRow key={device.id} device={device} />
            ))}
          </List>
        </PageBody>
      )}
      {connecting && devices && <ConnectDialog devices={devices} onClose={() => setConnecting(false)} />}
    </>
  );
}
