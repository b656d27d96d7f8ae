import { useMutation } from "@tanstack/react-query";
import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../../../_lib/api";
import { Button } from "../../../_ui/button";
import { toastError } from "../../../_ui/toast";
import { reloadTriggers, type Trigger } from "./queries";

interface RunButtonProps {
  name: string;
  disabled: boolean;
  onClick: () => void;
}

export function RunButton({ name, ...props }: RunButtonProps): ReactNode {
  return (
    <Button size="small" aria-label={`Run now: ${name}`} {...props}>
      <Play /> Run now
    </Button>
  );
}

export function PauseButton({ name, paused, ...props }: RunButtonProps & { paused: boolean }): ReactNode {
  const verb = paused ? "Resume" : "Pause";
  return (
    <Button size="small" aria-label={`${verb} ${name}`} {...props}>
      {!paused && <Pause />} {verb}
    </Button>
  );
}

export function TriggerControls({ trigger }: { trigger: Trigger }): ReactNode {
  const { id: triggerId, name, paused, canEdit, canStop } = trigger;
  const options = { onError: toastError, onSettled: reloadTriggers };
  const run = useMutation(api.triggers.run.mutationOptions(options));
  const pause = useMutation(api.triggers.setPaused.mutationOptions(options));
  return (
    <>
      {canEdit && <RunButton name={name} disabled={run.isPending} onClick={() => run.mutate({ triggerId })} />}
      {(paused ? canEdit : canStop) && (
        <PauseButton
          name={name}
          paused={paused}
          disabled={pause.isPending}
          onClick={() => pause.mutate({ triggerId, paused: !paused })}
        />
      )}
    </>
  );
}
