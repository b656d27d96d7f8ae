"use client";

import { CalendarClock, Plus } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { Button, buttonClass } from "../../../_ui/button";
import { Empty } from "../../../_ui/empty";
import { List } from "../../../_ui/list";
import { onDemand } from "../../../_ui/on-demand";
import { Section } from "../../../_ui/section";
import { LoadFailure, PageBody, PageHeader } from "../_shell/page-frame";
import { useAgents } from "../_shell/queries";
import { useWorkspace } from "../_shell/workspace";
import { useAutopilots } from "./autopilots/queries";
import { AutopilotRow } from "./autopilots/row";
import { useTriggers, useWorkflows, type Workflow } from "./queries";
import { TriggerRow, WorkflowRow } from "./rows";

const TriggerDialog = onDemand(() => import("./_form/trigger-dialog"));

const KINDS = [
  { type: "schedule", title: "Schedules" },
  { type: "webhook", title: "Webhooks" },
];

export default function AutomationsPage(): ReactNode {
  const { base, canWrite } = useWorkspace();
  const [triggers, workflows, autopilots, agents] = [useTriggers(), useWorkflows(), useAutopilots(), useAgents()];
  const [creating, setCreating] = useState<{ workflow?: Workflow }>();
  const canCreate = Boolean(agents.data?.some(({ canUse }) => canUse)) || Boolean(workflows.data?.length);
  const isEmpty = !triggers.data?.length && !workflows.data?.length && !autopilots.data?.length;

  function content(): ReactNode {
    if (!triggers.data) return <LoadFailure query={triggers} />;
    if (!workflows.data) return <LoadFailure query={workflows} />;
    if (!autopilots.data) return <LoadFailure query={autopilots} />;
    if (!agents.data) return <LoadFailure query={agents} />;
    if (isEmpty) {
      const next = canCreate ? (
        <Button variant="primary" onClick={() => setCreating({})}>
          New automation
        </Button>
      ) : (
        <Link href={`${base}/agents`} className={buttonClass({ variant: "primary" })}>
          Add an agent first
        </Link>
      );
      return (
        <Empty icon={CalendarClock} title="No automations yet" action={canWrite && next}>
          Have an agent work on a schedule, or when another system calls a webhook. Each result is posted to a thread.
          The workflows and autopilots on your devices show here too.
        </Empty>
      );
    }
    return (
      <PageBody>
        {autopilots.data.length > 0 && (
          <Section title="Autopilots">
            <List label="Autopilots">
              {autopilots.data.map((autopilot) => (
                <AutopilotRow key={autopilot.id} autopilot={autopilot} />
              ))}
            </List>
          </Section>
        )}
        {KINDS.map(({ type, title }) => {
          const rows = triggers.data.filter(({ when }) => when.type === type);
          return (
            rows.length > 0 && (
              <Section key={type} title={title}>
                <List label={title}>
                  {rows.map((trigger) => (
                    <TriggerRow key={trigger.id} trigger={trigger} />
                  ))}
                </List>
              </Section>
            )
          );
        })}
        {canWrite && (
          <Section title="Workflows">
            {workflows.data.length > 0 && (
              <List label="Workflows">
                {workflows.data.map((workflow) => (
                  <WorkflowRow
                    key={`${workflow.device.id} ${workflow.name}`}
                    workflow={workflow}
                    onSchedule={() => setCreating({ workflow })}
                  />
                ))}
              </List>
            )}
            <p className="text-muted">
              To start a script from here, run{" "}
              <code className="text-xs text-soft">agent-connector workflows add FILE</code> on a device of yours.
            </p>
          </Section>
        )}
      </PageBody>
    );
  }

  return (
    <>
      <PageHeader title="Automations">
        {canCreate && !isEmpty && (
          <Button size="small" onClick={() => setCreating({})}>
            <Plus /> New automation
          </Button>
        )}
      </PageHeader>
      {content()}
      {creating && <TriggerDialog workflow={creating.workflow} onClose={() => setCreating(undefined)} />}
    </>
  );
}
