import type { Inputs } from "../../../../_lib/api";
import { useAgents } from "../../_shell/queries";
import { useWorkflows, type Trigger } from "../queries";

/** Something that this person can have a trigger run. */
export interface Choice {
  key: string;
  label: string;
  deviceId: string;
  isOwn: boolean;
  /** Absent for an agent, whose id is the key. */
  workflow?: string;
}

export function workflowKey(deviceId: string, name: string): string {
  return `${deviceId} ${name}`;
}

export function keyOf({ target, device }: Trigger): string {
  return target.type === "agent" ? target.agent.id : workflowKey(device.id, target.workflow);
}

export function useChoices(): Choice[] | undefined {
  const [agents, workflows] = [useAgents().data, useWorkflows().data];
  if (!agents || !workflows) return undefined;
  return [
    ...agents
      .filter(({ canUse }) => canUse)
      .map(({ id, name, device, canControl }) => ({
        key: id,
        deviceId: device.id,
        isOwn: canControl,
        label: `@${name} on ${device.name}`,
      })),
    ...workflows.map(({ name, device }) => ({
      key: workflowKey(device.id, name),
      deviceId: device.id,
      isOwn: true,
      workflow: name,
      label: `Workflow ${name} on ${device.name}`,
    })),
  ];
}

function parseInput(text: string): unknown {
  try {
    return text.trim() === "" ? undefined : JSON.parse(text);
  } catch (cause) {
    throw new Error('The input must be JSON, such as {"days": 7}, or empty.', { cause });
  }
}

export function targetFrom(choice: Choice, field: (name: string) => string): Inputs["triggers"]["create"]["target"] {
  const { key: agent, workflow, deviceId } = choice;
  return workflow
    ? { type: "workflow", workflow, deviceId, input: parseInput(field("input")) }
    : { type: "agent", agent, prompt: field("prompt"), projectId: field("project") || undefined };
}
