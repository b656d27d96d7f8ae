import { useState, type ReactNode } from "react";
import { Button } from "./button";
import type { Confirmation } from "./confirm-dialog";
import { onDemand } from "./on-demand";

const ConfirmDialog = onDemand(() => import("./confirm-dialog"));

/** A destructive action, which first asks and names its object. */
export function ConfirmButton(confirmation: Confirmation): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="small" aria-label={`${confirmation.action} ${confirmation.object}`} onClick={() => setOpen(true)}>
        {confirmation.action}
      </Button>
      {open && <ConfirmDialog {...confirmation} onClose={() => setOpen(false)} />}
    </>
  );
}
