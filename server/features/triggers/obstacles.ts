import * as z from "zod";
import { AppError } from "../../platform/errors";
import { mayUse } from "../agents/access";
import { audienceOf } from "../threads/audience";
import { WRITER_ROLES } from "../workspaces/access";
import type { TriggerRow } from "./row";

/** Why a firing starts no run. They name nothing, because a webhook's caller reads them too. */
export const SKIP_REASONS = {
  overlap: "An earlier run had not ended.",
  missed: "The server was not running.",
  paused: "It is paused. Its creator can resume it.",
  workspace_paused: "An admin has paused all agents.",
  creator: "Its creator may no longer start runs in this workspace.",
  target_gone: "Its agent or workflow has been removed. Choose another.",
  not_shared: "Its agent is no longer shared with its creator. Ask the agent's owner.",
  thread_gone: "Its thread was deleted, or its creator is no longer in it. Choose another.",
  thread_archived: "Its thread is archived. Restore it, or choose another.",
  agent_off: "Its agent is turned off in its thread. Change the agent's mode there.",
} as const;
export type SkipReason = keyof typeof SKIP_REASONS;
export const SkipReason = z.enum(Object.keys(SKIP_REASONS) as SkipReason[]);

export function refusalOver(reason: SkipReason): AppError {
  return reason === "overlap"
    ? new AppError("TOO_MANY_REQUESTS", "An earlier run has not ended. Try again when it has.")
    : new AppError("PRECONDITION_FAILED", SKIP_REASONS[reason]);
}

/** What keeps the trigger's creator from starting its run now, by the rights that they have now. */
export function obstacleTo(trigger: TriggerRow): SkipReason | undefined {
  const { workspaceId, workspace, creator, device, agent, workflow, thread } = trigger;
  const role = creator.memberships.find((membership) => membership.workspaceId === workspaceId)?.role;
  if (!role || !WRITER_ROLES.includes(role)) return "creator";
  if (device.unpairedAt || !(agent ? agent.activeName : device.workflows.includes(workflow ?? "")))
    return "target_gone";
  if (agent && !mayUse({ ...agent, device: { ownerId: device.owner.id } }, creator.id)) return "not_shared";
  if (!thread || audienceOf(thread).userIds?.includes(creator.id) === false) return "thread_gone";
  if (thread.archivedAt) return "thread_archived";
  if (thread.agents.some(({ agentId, mode }) => agentId === agent?.id && mode === "off")) return "agent_off";
  return workspace.pausedAt ? "workspace_paused" : undefined;
}
