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
        <div className="sticky -bottom-5 -mx-5 -mt-3 -mb-5 flex justify-end gap-2 bg-raised px-5 pt-3 pb-5">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={request.isPending || disabled}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
