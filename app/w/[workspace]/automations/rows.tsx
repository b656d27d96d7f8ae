import { useMutation } from "@tanstack/react-query";
import { CalendarClock, Webhook, Workflow as WorkflowIcon } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "../../../_lib/api";
import { ThingAvatar } from "../../../_ui/avatar";
import { Button, buttonClass } from "../../../_ui/button";
import { ListRow } from "../../../_ui/list";
import { Note } from "../../../_ui/note";
import { Presence } from "../../../_ui/presence";
import { Moment } from "../../../_ui/time";
import { toastError } from "../../../_ui/toast";
import { useWorkspace } from "../_shell/workspace";
import { RunButton, TriggerControls } from "./controls";
import { type Outcome, Outcomes } from "./outcomes";
import type { Trigger, Workflow } from "./queries";

export function RowFoot({ outcomes, children }: { outcomes: Outcome[]; children: ReactNode }): ReactNode {
  return (
    <div className="mt-2 flex items-start justify-between gap-x-3 gap-y-2 max-sm:flex-col sm:ml-10">
      <Outcomes outcomes={outcomes} />
      <div className="flex shrink-0 gap-1.5">{children}</div>
    </div>
  );
}

export function DetailsLink({ name, path }: { name: string; path: string }): ReactNode {
  const href = `${useWorkspace().base}/automations/${path}`;
  return (
    <Link href={href} aria-label={`Details of ${name}`} className={buttonClass({ size: "small" })}>
      Details
    </Link>
  );
}

export function TriggerRow({ trigger }: { trigger: Trigger }): ReactNode {
  const { me } = useWorkspace();
  const { id, name, when, target, creator, paused, nextAt, preset, problem } = trigger;
  return (
    <ListRow
      icon={<ThingAvatar icon={when.type === "schedule" ? CalendarClock : Webhook} />}
      title={name}
      badge={
        <Presence online={!paused}>
          {paused ? (
            "Paused"
          ) : nextAt ? (
            <span>
              Next <Moment at={nextAt} />
            </span>
          ) : (
            "Listening"
          )}
        </Presence>
      }
      facts={[
        when.type === "schedule" && `${when.words} (${when.timeZone})`,
        target.type === "agent" ? `@${target.agent.name}` : `workflow ${target.workflow}`,
        creator.id !== me.user.id && `by ${creator.name}`,
        preset ? `preset ${preset}` : "no preset granted",
      ]}
    >
      {problem && (
        <div className="mt-2 sm:ml-10">
          <Note tone="warning">{problem}</Note>
        </div>
      )}
      <RowFoot outcomes={trigger.firings}>
        <TriggerControls trigger={trigger} />
        <DetailsLink name={name} path={id} />
      </RowFoot>
    </ListRow>
  );
}

export function WorkflowRow({ workflow, onSchedule }: { workflow: Workflow; onSchedule: () => void }): ReactNode {
  const { base, workspace } = useWorkspace();
  const router = useRouter();
  const { name, device, latestRuns } = workflow;
  const start = useMutation(
    api.workflows.start.mutationOptions({
      onError: toastError,
      onSuccess: ({ id }) => router.push(`${base}/runs/${id}`),
    }),
  );
  return (
    <ListRow
      icon={<ThingAvatar icon={WorkflowIcon} />}
      title={name}
      badge={<Presence online={device.online} />}
      facts={[`on ${device.name}`]}
    >
      <RowFoot outcomes={latestRuns.map((run) => ({ id: run.id, at: run.createdAt, run }))}>
        <RunButton
          name={name}
          disabled={start.isPending}
          onClick={() => start.mutate({ workspace, name, deviceId: device.id })}
        />
        <Button size="small" aria-label={`Schedule ${name}`} onClick={onSchedule}>
          <CalendarClock /> Schedule
        </Button>
      </RowFoot>
    </ListRow>
  );
}
