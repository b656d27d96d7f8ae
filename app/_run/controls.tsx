import { useMutation } from "@tanstack/react-query";
import { RotateCw, Square } from "lucide-react";
import type { ReactNode } from "react";
import { v4 as uuid } from "uuid";
import { api, type Run } from "../_lib/api";
import { Button } from "../_ui/button";
import { toastError } from "../_ui/toast";

export function StopButton({ run }: { run: Run }): ReactNode {
  const cancel = useMutation(api.runs.cancel.mutationOptions({ onError: toastError }));
  if (!run.canCancel) return null;
  // A lost run can be stopped again: the server then ends it without its device.
  const stopping = cancel.isPending || (run.cancelRequested && run.status !== "lost");
  return (
    <Button size="small" disabled={stopping} onClick={() => cancel.mutate({ runId: run.id })}>
      <Square className="size-2.5! fill-current" /> Stop
    </Button>
  );
}

export function RetryButton({ run, onStarted }: { run: Run; onStarted: (runId: string) => void }): ReactNode {
  const retry = useMutation(
    api.runs.retry.mutationOptions({ onSuccess: ({ id }) => onStarted(id), onError: toastError }),
  );
  if (!run.canRetry) return null;
  // After an error the first attempt may have got through, so the same id goes again.
  const start = (): void => retry.mutate(retry.isError ? retry.variables : { runId: run.id, id: uuid() });
  return (
    <Button size="small" disabled={retry.isPending} onClick={({ detail }) => detail < 2 && start()}>
      <RotateCw /> Retry
    </Button>
  );
}
