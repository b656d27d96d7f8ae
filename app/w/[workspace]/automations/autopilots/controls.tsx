import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { toastError } from "../../../../_ui/toast";
import { useWorkspace } from "../../_shell/workspace";
import { PauseButton, RunButton } from "../controls";
import { type Autopilot, reloadAutopilots } from "./queries";

/** A held round is resumed by accepting or dropping it, beside the reason. */
export function AutopilotControls({
  autopilot: { id: autopilotId, name, state, pause },
}: {
  autopilot: Autopilot;
}): ReactNode {
  const { canWrite } = useWorkspace();
  const options = { onError: toastError, onSettled: reloadAutopilots };
  const run = useMutation(api.autopilots.run.mutationOptions(options));
  const halt = useMutation(api.autopilots.pause.mutationOptions(options));
  const resume = useMutation(api.autopilots.resume.mutationOptions(options));
  if (!canWrite || pause?.cause === "held") return null;
  const toggle = pause ? resume : halt;
  return (
    <>
      {!pause && (
        <RunButton
          name={name}
          disabled={run.isPending || state === "running"}
          onClick={() => run.mutate({ autopilotId })}
        />
      )}
      <PauseButton
        name={name}
        paused={pause !== null}
        disabled={toggle.isPending}
        onClick={() => toggle.mutate({ autopilotId })}
      />
    </>
  );
}
