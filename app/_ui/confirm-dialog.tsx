import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { ErrorNote } from "./note";

export interface Confirmation {
  /** The verb, such as "Unpair". */
  action: string;
  /** The name of what it is done to. */
  object: string;
  consequence: string;
  onConfirm: () => Promise<unknown>;
}

export default function ConfirmDialog(props: Confirmation & { onClose: () => void }): ReactNode {
  const { action, object, consequence, onConfirm, onClose } = props;
  const confirm = useMutation({ mutationFn: onConfirm, onSuccess: onClose });
  return (
    <Dialog title={`${action} ${object}?`} onClose={onClose}>
      <div className="space-y-4">
        <p className="text-soft">{consequence}</p>
        <ErrorNote error={confirm.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" disabled={confirm.isPending} onClick={() => confirm.mutate()}>
            {action}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
