import { Failure, isFinal } from "@muster/connector/protocol";
import type { Context, Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { mayUse, sharingFields } from "../agents/access";
import { isOnline, presenceFields } from "../devices/presence";
import { threadsOpenTo } from "../threads/access";
import { WRITER_ROLES } from "../workspaces/access";
import { type RunRow, runRows, type ShownFields } from "./rows";

const refFields = { id: true, thread: { select: { id: true, title: true } } } satisfies Prisma.RunSelect;

/** A run that has passed the caller's access filter, with its thread as they see it. */
type RunRef = Prisma.RunGetPayload<{ select: typeof refFields }>;

/** An agent's owner may see a run and not its thread. To them it has none. */
export function runRefFields({ userId }: Person): typeof refFields {
  const thread = { ...refFields.thread, where: threadsOpenTo(userId) };
  return { ...refFields, thread };
}

const agentFields = {
  id: true,
  name: true,
  type: true,
  enabled: true,
  activeName: true,
  ...sharingFields,
  approvers: { select: { userId: true } },
  device: { select: { id: true, name: true, ownerId: true, ...presenceFields } },
  workspace: { select: { pausedAt: true, memberships: { select: { role: true } } } },
} as const satisfies Prisma.AgentSelect;

type AgentRow = Prisma.AgentGetPayload<{ select: typeof agentFields }>;

function readAgent({ db, actor }: Context, id: string): Promise<AgentRow> {
  const memberships = { ...agentFields.workspace.select.memberships, where: { userId: actor.userId } };
  const select = { ...agentFields, workspace: { select: { pausedAt: true, memberships } } };
  return db.agent.findUniqueOrThrow({ where: { id }, select });
}

export interface RunView extends ShownFields, RunRef {
  failure: Failure | null;
  requester: { id: string; name: string };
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

function queueReason({ status, queueReason }: RunRow, { name, enabled, device, workspace }: AgentRow): string | null {
  if (status !== "queued") return null;
  if (workspace.pausedAt) return "An admin has paused all agents. The run starts when they are resumed.";
  if (!isOnline(device)) return `${device.name} is offline. The run starts when it is back.`;
  if (!enabled) return `${name} is stopped. The run starts when its owner starts it.`;
  return queueReason;
}

/** Names each field, since on a page of runs a rest or a spread costs more than all else here. */
function runView(run: RunRow, thread: RunRef["thread"], agent: AgentRow, { userId }: Person): RunView {
  const { device } = agent;
  const live = !isFinal(run.status);
  const mayWrite = agent.workspace.memberships.some(({ role }) => WRITER_ROLES.includes(role));
  const isOwner = mayWrite && device.ownerId === userId;
  const isRequester = mayWrite && run.requesterId === userId;
  return {
    id: run.id,
    kind: run.kind,
    status: run.status,
    summary: run.summary,
    queueReason: queueReason(run, agent),
    cancelRequested: run.cancelRequested,
    failure: run.failure === null ? null : Failure.parse(run.failure),
    lastSeq: run.lastSeq,
    inputTokens: run.inputTokens,
    outputTokens: run.outputTokens,
    costUsd: run.costUsd,
    createdAt: run.createdAt,
    startedAt: run.startedAt,
    endedAt: run.endedAt,
    triggerId: run.triggerId,
    parentId: run.parentId,
    requester: { id: run.requesterId, name: run.requesterName },
    agent: { id: agent.id, name: agent.name, type: agent.type, enabled: agent.enabled },
    device: { id: device.id, name: device.name, online: isOnline(device) },
    thread,
    project: run.project,
    change: run.change,
    answeredAskIds: run.answeredAskIds ?? [],
    canCancel: live && (isOwner || isRequester),
    canRetry: !live && run.kind !== "check" && isRequester && agent.activeName !== null && mayUse(agent, userId),
    canApprove: live && (isOwner || (mayWrite && agent.approvers.some((approver) => approver.userId === userId))),
    canRemember: live && isOwner,
    canAnswer: live && isRequester,
  };
}

/** By id, in the order of `refs`, without any that was deleted meanwhile. An agent is read once for all of its runs. */
export async function runViews(ctx: Context, refs: RunRef[]): Promise<Map<string, RunView>> {
  const views = new Map<string, RunView>();
  if (refs.length === 0) return views;
  const rows = await runRows(
    ctx.db,
    refs.map(({ id }) => id),
  );
  const agentIds = [...new Set(rows.map(({ agentId }) => agentId))];
  const agents = byId(await Promise.all(agentIds.map((id) => readAgent(ctx, id))));
  const runs = byId(rows);
  for (const { id, thread } of refs) {
    const run = runs.get(id);
    const agent = run && agents.get(run.agentId);
    if (agent) views.set(id, runView(run, thread, agent, ctx.actor));
  }
  return views;
}

function byId<Row extends { id: string }>(rows: Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [row.id, row]));
}
