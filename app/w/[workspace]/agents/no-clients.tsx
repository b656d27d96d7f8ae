import type { ReactNode } from "react";
import type { Device } from "../../../_lib/api";
import { Note } from "../../../_ui/note";

/** Why no agent can be added to a device just now. */
export function NoClients({ device }: { device: Device }): ReactNode {
  return (
    <Note tone="info">
      {device.online ? (
        <>
          No coding agent was found on {device.name}. Run{" "}
          <code className="text-xs">agent-connector install claude</code> there, or the same with codex or gemini. If
          one is installed already, run <code className="text-xs">agent-connector up</code> in a terminal that finds it.
        </>
      ) : (
        <>
          Waiting for {device.name} to come online. If it does not, run{" "}
          <code className="text-xs">agent-connector up</code> there.
        </>
      )}
    </Note>
  );
}
