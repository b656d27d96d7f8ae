"use client";

import { CalendarClock } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { client } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { Note } from "../../../../_ui/note";
import { onDemand } from "../../../../_ui/on-demand";
import { LoadFailure, Missing, PageBody, PageHeader } from "../../_shell/page-frame";
import { useWorkspace } from "../../_shell/workspace";
import { TriggerControls } from "../controls";
import { useTriggers } from "../queries";
import { History } from "./history";
import { AddressSection, GrantSection, TriggerFacts } from "./sections";

const TriggerDialog = onDemand(() => import("../_form/trigger-dialog"));

export default function TriggerPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const router = useRouter();
  const triggers = useTriggers();
  const [editing, setEditing] = useState(false);
  const trigger = triggers.data?.find((other) => other.id === id);
  const parent = { label: "Automations", href: `${useWorkspace().base}/automations` };

  async function remove(): Promise<void> {
    await client.triggers.delete.mutate({ triggerId: id });
    router.replace(parent.href);
  }

  function content(): ReactNode {
    if (!triggers.data) return <LoadFailure query={triggers} />;
    if (!trigger) {
      return (
        <Missing icon={CalendarClock} title="No such automation" parent={parent}>
          It was deleted, or it posts to a thread that you may not see.
        </Missing>
      );
    }
    return (
      <PageBody>
        <div className="mb-10 space-y-5">
          <div className="flex flex-wrap gap-1.5 empty:hidden">
            <TriggerControls trigger={trigger} />
            {trigger.canEdit && (
              <Button size="small" onClick={() => setEditing(true)}>
                Edit
              </Button>
            )}
            {trigger.canStop && (
              <ConfirmButton
                action="Delete"
                object={trigger.name}
                consequence="Its queued runs are stopped, and one under way goes on. Its thread and its past runs stay."
                onConfirm={remove}
              />
            )}
          </div>
          {trigger.problem && <Note tone="warning">{trigger.problem}</Note>}
          <TriggerFacts trigger={trigger} />
        </div>
        {/* A choice made for one prompt must not be sent for the next. */}
        <GrantSection key={`${trigger.revision} ${trigger.preset ?? ""}`} trigger={trigger} />
        {trigger.when.type === "webhook" && trigger.canEdit && <AddressSection trigger={trigger} />}
        <History triggerId={id} />
        {editing && <TriggerDialog trigger={trigger} onClose={() => setEditing(false)} />}
      </PageBody>
    );
  }

  return (
    <>
      <PageHeader title={trigger?.name ?? ""} parent={parent} />
      {content()}
    </>
  );
}
