import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { Facts } from "../../../../_ui/facts";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { Exact } from "../../../../_ui/text/exact";
import { Pane } from "../../../../_ui/text/pane";
import { Moment } from "../../../../_ui/time";
import { useWorkspace } from "../../_shell/workspace";
import { NewAddress } from "../address";
import { PresetField, presetHint } from "../preset-field";
import { reloadTriggers, type Trigger } from "../queries";

export function TriggerFacts({ trigger }: { trigger: Trigger }): ReactNode {
  const { base } = useWorkspace();
  const { when, target, device, creator, thread, paused, nextAt } = trigger;
  const text = target.type === "agent" ? target.prompt : target.input !== undefined && JSON.stringify(target.input);
  const facts = {
    When:
      when.type === "schedule" ? (
        <>
          {when.words} ({when.timeZone}) <code className="ml-1 text-xs whitespace-nowrap text-muted">{when.cron}</code>
        </>
      ) : (
        `When its address is called. Calls during a run ${when.queue ? "queue" : "are refused"}.`
      ),
    "Next run": paused ? "None while it is paused" : nextAt && <Moment at={nextAt} />,
    Runs: `${target.type === "agent" ? `@${target.agent.name}` : `Workflow ${target.workflow}`} on ${device.name}`,
    Project: target.type === "agent" && (target.project?.name ?? "The agent’s own folder"),
    "On behalf of": creator.name,
    "Posts to": thread ? (
      <Link href={`${base}/threads/${thread.id}`} className="text-accent-ink hover:underline">
        {thread.title}
      </Link>
    ) : (
      "A thread that you cannot open"
    ),
    [target.type === "agent" ? "Prompt" : "Input"]: text && (
      <Pane whole>
        <Exact text={text} />
      </Pane>
    ),
  };
  return <Facts facts={facts} />;
}

export function GrantSection({ trigger }: { trigger: Trigger }): ReactNode {
  const { id: triggerId, revision, preset, creator, device, when } = trigger;
  const [chosen, setChosen] = useState(preset);
  const grant = useMutation(api.triggers.grant.mutationOptions({ onSettled: reloadTriggers }));
  if (!trigger.canGrant) {
    return (
      <Section title="Permissions">
        <p>
          {preset
            ? `${device.owner.name} granted it the preset ${preset}.`
            : `Only ${device.owner.name} can grant it a preset.`}{" "}
          <span className="text-muted">{presetHint(preset)}</span>
        </p>
      </Section>
    );
  }
  const lead = [
    `What it may do on ${device.name} without asking you.`,
    creator.id !== device.owner.id && `If ${creator.name} changes what it runs, your grant is withdrawn.`,
    when.type === "webhook" && "Whoever has its address writes part of what is read, so grant little.",
  ];
  return (
    <Section title="Permissions" lead={lead.filter(Boolean).join(" ")}>
      <div className="max-w-md">
        <PresetField value={chosen} onChange={setChosen} />
      </div>
      <ErrorNote error={grant.error} />
      <Button
        disabled={chosen === preset || grant.isPending}
        onClick={() => grant.mutate({ triggerId, revision, preset: chosen })}
      >
        {preset && !chosen ? "Withdraw" : "Grant"}
      </Button>
    </Section>
  );
}

export function AddressSection({ trigger }: { trigger: Trigger }): ReactNode {
  const rotate = useMutation(api.triggers.rotate.mutationOptions({ gcTime: 0 }));
  return (
    <Section title="Address" lead="It is shown only when it is made. If it is lost or has leaked, replace it.">
      {rotate.data && <NewAddress url={rotate.data.url} />}
      <ConfirmButton
        action="Replace"
        object={`the address of ${trigger.name}`}
        consequence="The old address stops working at once. Give the new one to whatever calls it."
        onConfirm={() => rotate.mutateAsync({ triggerId: trigger.id })}
      />
    </Section>
  );
}
