import type { ReactNode } from "react";
import { client } from "../../../../_lib/api";
import { buttonClass } from "../../../../_ui/button";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { LazyLink } from "../../../../_ui/lazy-link";
import { Note } from "../../../../_ui/note";
import { Presence } from "../../../../_ui/presence";
import { Moment } from "../../../../_ui/time";
import { useWorkspace } from "../../_shell/workspace";
import { type Autopilot, reloadAutopilots } from "./queries";

const STATES: Record<Autopilot["state"], string> = {
  running: "At work",
  waiting: "Waiting",
  paused: "Paused",
  stopped: "No loop is running",
  finished: "Task finished",
};

export function AutopilotState({
  autopilot: { state, pause, nextRoundAt, device },
}: {
  autopilot: Autopilot;
}): ReactNode {
  if (!device.online) return <Presence online={false}>Device offline</Presence>;
  return (
    <Presence online={state === "running" || state === "waiting"}>
      {nextRoundAt ? (
        <span>
          Next round <Moment at={nextRoundAt} />
        </span>
      ) : pause?.cause === "held" ? (
        "Waits for you"
      ) : (
        STATES[state]
      )}
    </Presence>
  );
}

function HeldRoundChoices({ autopilot, pauseId }: { autopilot: Autopilot; pauseId: string }): ReactNode {
  const decide = (decision: "accept" | "drop") => (): Promise<unknown> =>
    client.autopilots.resume
      .mutate({ autopilotId: autopilot.id, held: { pauseId, decision } })
      .finally(() => void reloadAutopilots());
  const object = `the held round of ${autopilot.name}`;
  return (
    <>
      <ConfirmButton
        action="Accept"
        object={object}
        consequence={`What held it is let through. It is checked again and pushed to ${autopilot.branch}.`}
        onConfirm={decide("accept")}
      />
      <ConfirmButton
        action="Drop"
        object={object}
        consequence="Nothing of it is pushed, and the autopilot resumes. Its patch stays in the logs on the device."
        onConfirm={decide("drop")}
      />
    </>
  );
}

/** Why it is paused. The owner's own pause needs no reason. */
export function PauseNote({ autopilot }: { autopilot: Autopilot }): ReactNode {
  const { base, canWrite } = useWorkspace();
  const { pause } = autopilot;
  if (!pause || pause.cause === "person") return null;
  const isHeld = pause.cause === "held";
  return (
    <Note tone={pause.cause === "cap" ? "info" : "warning"}>
      <p className="whitespace-pre-line">{pause.reason}</p>
      {pause.resumesAt && (
        <p className="text-soft">
          It resumes by itself: <Moment at={pause.resumesAt} />
        </p>
      )}
      <div className="mt-2 flex flex-wrap gap-1.5 empty:hidden">
        {pause.runId && (
          <LazyLink href={`${base}/runs/${pause.runId}`} className={buttonClass({ size: "small" })}>
            View round
          </LazyLink>
        )}
        {/* A dialog opened for one hold must not settle the next. */}
        {isHeld && canWrite && <HeldRoundChoices key={pause.id} autopilot={autopilot} pauseId={pause.id} />}
      </div>
    </Note>
  );
}
