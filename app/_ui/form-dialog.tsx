import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { onFields } from "./field";
import { ErrorNote } from "./note";

interface FormDialogProps {
  title: string;
  action: string;
  request: { isPending: boolean; error: unknown };
  disabled?: boolean;
  onSubmit: Parameters<typeof onFields>[0];
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({
  title,
  action,
  request,
  disabled,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="grid grid-cols-1 gap-4" onSubmit={onFields(onSubmit)}>
        {children}
        <ErrorNote error={request.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={request.isPending || disabled}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
