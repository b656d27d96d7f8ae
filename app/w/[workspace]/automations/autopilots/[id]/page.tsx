"use client";

import { Repeat } from "lucide-react";
import { useParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { Button } from "../../../../../_ui/button";
import { Facts } from "../../../../../_ui/facts";
import { Note } from "../../../../../_ui/note";
import { onDemand } from "../../../../../_ui/on-demand";
import { LoadFailure, Missing, PageBody, PageHeader } from "../../../_shell/page-frame";
import { useWorkspace } from "../../../_shell/workspace";
import { AutopilotControls } from "../controls";
import { type Autopilot, useAutopilots } from "../queries";
import { AutopilotState, PauseNote } from "../state";
import { Digests } from "./digests";
import { Rounds } from "./rounds";
import { Trend } from "./trend";

const TaskDialog = onDemand(() => import("./task-dialog"));

function Overview({ autopilot }: { autopilot: Autopilot }): ReactNode {
  const { canWrite } = useWorkspace();
  const [editing, setEditing] = useState(false);
  const { task, remote, branch, clis, device } = autopilot;
  return (
    <div className="mb-10 space-y-5">
      <div className="flex flex-wrap items-center gap-1.5">
        <span className="mr-auto flex">
          <AutopilotState autopilot={autopilot} />
        </span>
        <AutopilotControls autopilot={autopilot} />
        {canWrite && (
          <Button size="small" onClick={() => setEditing(true)}>
            Edit task
          </Button>
        )}
      </div>
      {!device.online && (
        <Note tone="info">
          {device.name} is offline, so this is what it last reported. Any rounds that it runs meanwhile appear when it
          is back.
        </Note>
      )}
      <PauseNote autopilot={autopilot} />
      <Facts
        facts={{
          Task: <p className="line-clamp-12 whitespace-pre-line">{task}</p>,
          Repository: remote ?? "A folder on the device",
          Branch: branch,
          Agents: clis.join(", then "),
          Device: device.name,
        }}
      />
      {editing && <TaskDialog autopilot={autopilot} onClose={() => setEditing(false)} />}
    </div>
  );
}

export default function AutopilotPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const autopilots = useAutopilots();
  const autopilot = autopilots.data?.find((other) => other.id === id);
  const parent = { label: "Automations", href: `${useWorkspace().base}/automations` };

  function content(): ReactNode {
    if (!autopilots.data) return <LoadFailure query={autopilots} />;
    if (!autopilot) {
      return (
        <Missing icon={Repeat} title="No such autopilot" parent={parent}>
          Its device no longer has it, or that device is not one of yours.
        </Missing>
      );
    }
    return (
      <PageBody>
        <Overview autopilot={autopilot} />
        {autopilot.latestRounds.length > 0 && (
          <>
            <Trend autopilotId={id} />
            <Digests autopilot={autopilot} />
          </>
        )}
        <Rounds autopilotId={id} />
      </PageBody>
    );
  }

  return (
    <>
      <PageHeader title={autopilot?.name ?? ""} parent={parent} />
      {content()}
    </>
  );
}
