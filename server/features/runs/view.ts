import { Failure, isFinal } from "@muster/connector/protocol";
import type { Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { mayUse, sharingFields } from "../agents/access";
import { isOnline, presenceFields } from "../devices/presence";
import { threadsOpenTo } from "../threads/access";
import { WRITER_ROLES } from "../workspaces/access";

const fields = {
  id: true,
  kind: true,
  status: true,
  summary: true,
  queueReason: true,
  cancelRequested: true,
  failure: true,
  lastSeq: true,
  inputTokens: true,
  outputTokens: true,
  costUsd: true,
  createdAt: true,
  startedAt: true,
  endedAt: true,
  triggerId: true,
  parentId: true,
  workspace: { select: { pausedAt: true, memberships: { select: { role: true } } } },
  requester: { select: { id: true, name: true } },
  agent: {
    select: {
      id: true,
      name: true,
      type: true,
      enabled: true,
      activeName: true,
      approvers: { select: { userId: true } },
      ...sharingFields,
    },
  },
  device: { select: { id: true, name: true, ownerId: true, ...presenceFields } },
  thread: { select: { id: true, title: true } },
  project: { select: { id: true, name: true } },
  change: { select: { fileCount: true, additions: true, deletions: true } },
  asks: { where: { settledAt: null, answer: { not: null } }, select: { id: true } },
} satisfies Prisma.RunSelect;

type RunRow = Prisma.RunGetPayload<{ select: typeof fields }>;

/** An agent's owner may see a run and not its thread. To them it has none. */
export function runFields({ userId }: Person): typeof fields {
  const thread = { ...fields.thread, where: threadsOpenTo(userId) };
  const memberships = { ...fields.workspace.select.memberships, where: { userId } };
  return { ...fields, thread, workspace: { select: { pausedAt: true, memberships } } };
}

export interface RunView extends Omit<RunRow, "failure" | "agent" | "device" | "asks" | "workspace"> {
  failure: Failure | null;
  agent: { id: string; name: string; type: string; enabled: boolean };
  device: { id: string; name: string; online: boolean };
  /** Approvals and questions whose answer is on its way to the device. */
  answeredAskIds: string[];
  canCancel: boolean;
  canRetry: boolean;
  canApprove: boolean;
  /** Whether they may have an approval remembered. */
  canRemember: boolean;
  canAnswer: boolean;
}

function queueReason({ status, queueReason, agent, device, workspace }: Omit<RunRow, "asks">): string | null {
  if (status !== "queued") return null;
  if (workspace.pausedAt) return "An admin has paused all agents. The run starts when they are resumed.";
  if (!isOnline(device)) return `${device.name} is offline. The run starts when it is back.`;
  if (!agent.enabled) return `${agent.name} is stopped. The run starts when its owner starts it.`;
  return queueReason;
}

export function runView(row: RunRow, { userId }: Person): RunView {
  const { asks, workspace, ...run } = row;
  const { id, name, type, enabled, activeName } = run.agent;
  const live = !isFinal(run.status);
  const mayWrite = workspace.memberships.some(({ role }) => WRITER_ROLES.includes(role));
  const isOwner = mayWrite && run.device.ownerId === userId;
  const isRequester = mayWrite && run.requester.id === userId;
  return {
    ...run,
    agent: { id, name, type, enabled },
    device: { id: run.device.id, name: run.device.name, online: isOnline(run.device) },
    failure: Failure.nullable().parse(run.failure),
    queueReason: queueReason({ ...run, workspace }),
    answeredAskIds: asks.map((ask) => ask.id),
    canCancel: live && (isOwner || isRequester),
    canRetry:
      !live &&
      run.kind !== "check" &&
      isRequester &&
      activeName !== null &&
      mayUse({ ...run.agent, device: run.device }, userId),
    canApprove: live && (isOwner || (mayWrite && run.agent.approvers.some((approver) => approver.userId === userId))),
    canRemember: live && isOwner,
    canAnswer: live && isRequester,
  };
}
