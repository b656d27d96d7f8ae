import { CircleCheck } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import type { Device } from "../../../_lib/api";
import { Button, buttonClass } from "../../../_ui/button";
import { Dialog } from "../../../_ui/dialog";
import { useWorkspace } from "../_shell/workspace";
import { Pairing } from "./pairing";

export default function ConnectDialog({ devices, onClose }: { devices: Device[]; onClose: () => void }): ReactNode {
  const { base } = useWorkspace();
  const [before] = useState(() => new Set(devices.map(({ id }) => id)));
  const paired = devices.find(({ id, canControl }) => canControl && !before.has(id));

  return (
    <Dialog title="Connect a device" onClose={onClose}>
      {paired ? (
        <>
          <p role="status" className="flex items-center gap-2 wrap-anywhere">
            <CircleCheck className="text-good" /> {paired.name} is paired.
          </p>
          <div className="mt-5 flex justify-end gap-2">
            <Button onClick={onClose}>Done</Button>
            <Link href={`${base}/agents`} className={buttonClass({ variant: "primary" })}>
              Go to Agents
            </Link>
          </div>
        </>
      ) : (
        <Pairing />
      )}
    </Dialog>
  );
}
