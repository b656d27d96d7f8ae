import type { ReactNode } from "react";
import { CopyField } from "../../../_ui/copy";
import { ShownOnce } from "../../../_ui/shown-once";

export function NewAddress({ url }: { url: string }): ReactNode {
  return (
    <div className="space-y-2">
      <ShownOnce text={url} what="Webhook address">
        Copy the address now. It is not shown again, and whoever has it can start this.
      </ShownOnce>
      <p className="text-muted">Try it:</p>
      <CopyField text={`curl -d '{"hello":"world"}' ${url}`} what="Example call" />
    </div>
  );
}
