import { type RunStatus, WORKFLOW_PREFIX, workflowPrompt } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import type { Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { type Page, wholeList } from "../../platform/page";
import { standInName } from "../agents/stand-in";
import { audit } from "../audit/record";
import { devicesOwnedBy } from "../devices/access";
import { isOnline, presenceFields } from "../devices/presence";
import { type AnnouncedRun, announcedFields, announceRun } from "../runs/announce";
import { queueRun, type RunRequest } from "../runs/queueing";
import { threadToPostIn } from "../threads/access";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import type { NewWorkflowRun, WorkflowRef } from "./schema";

export interface Workflow {
  name: string;
  device: { id: string; name: string; online: boolean };
}

async function ownWorkflows({ db, actor }: Context, workspaceId: string): Promise<Workflow[]> {
  const devices = await db.device.findMany({
    where: { workspaceId, ...devicesOwnedBy(actor) },
    select: { id: true, name: true, workflows: true, ...presenceFields },
    orderBy: { createdAt: "asc" },
  });
  return devices.flatMap((row) =>
    row.workflows.map((name) => ({ name, device: { id: row.id, name: row.name, online: isOnline(row) } })),
  );
}

interface ListedWorkflow extends Workflow {
  /** Of those started from the workspace, newest first. */
  latestRuns: { id: string; status: RunStatus; createdAt: Date }[];
}

/** A workflow is a script that runs as its device's owner, so it is theirs alone to see and to start. */
export async function listWorkflows(ctx: Context, workspace: string): Promise<Page<ListedWorkflow>> {
  const workflows = await ownWorkflows(ctx, (await membershipIn(ctx, workspace)).workspaceId);
  const standIns = await ctx.db.agent.findMany({
    where: { deviceId: { in: workflows.map(({ device }) => device.id) }, localName: { startsWith: WORKFLOW_PREFIX } },
    select: {
      deviceId: true,
      localName: true,
      runs: { select: { id: true, status: true, createdAt: true }, orderBy: { createdAt: "desc" }, take: 5 },
    },
  });
  return wholeList(
    workflows.map(({ name, device }) => {
      const standIn = standIns.find(
        (other) => other.localName === WORKFLOW_PREFIX + name && other.deviceId === device.id,
      );
      return { name, device, latestRuns: standIn?.runs ?? [] };
    }),
  );
}

/** The workflow that the actor means, if they may start it. */
export async function workflowToStart(
  ctx: Context,
  { workspace, name, deviceId }: WorkflowRef,
): Promise<Workflow & { workspaceId: string }> {
  const { workspaceId } = await membershipIn(ctx, workspace, WRITER_ROLES);
  const [workflow, second] = (await ownWorkflows(ctx, workspaceId)).filter(
    (other) => other.name === name && (deviceId ?? other.device.id) === other.device.id,
  );
  if (second) throw new AppError("BAD_REQUEST", `deviceId: is needed, since several of your devices have ${name}`);
  if (workflow) return { ...workflow, workspaceId };
  const remedy = "Register it there: agent-connector workflows add FILE";
  throw new AppError("NOT_FOUND", `No device of yours has the workflow ${name}. ${remedy}`);
}

export interface WorkflowRequest extends Omit<RunRequest, "kind" | "agent" | "prompt" | "project"> {
  workflow: { name: string; device: { id: string; name: string } };
  input?: unknown;
}

/** The caller has checked that the requester owns the device, and announces the run after the commit. */
export async function queueWorkflow(tx: Tx, { workflow, input, ...request }: WorkflowRequest): Promise<AnnouncedRun> {
  const { name, device } = workflow;
  const standIn = { deviceId: device.id, localName: WORKFLOW_PREFIX + name };
  // With no active name, it can be neither mentioned nor shared.
  const shown = await standInName(tx, request.workspaceId, request.requesterId, name);
  const { id } = await tx.agent.upsert({
    where: { deviceId_localName: standIn },
    create: { ...standIn, workspaceId: request.workspaceId, name: shown, type: "workflow", enabled: true },
    update: { name: shown },
  });
  const prompt = workflowPrompt(name, input);
  const agent = { id, device: { ...device, ownerId: request.requesterId } };
  return queueRun(tx, { ...request, kind: "workflow", agent, prompt, project: null });
}

export async function startWorkflow(
  ctx: Context,
  { id, input, threadId, ...named }: NewWorkflowRun,
): Promise<{ id: string }> {
  const { db, bus, actor } = ctx;
  const { workspaceId, ...workflow } = await workflowToStart(ctx, named);
  if (threadId) found((await threadToPostIn(ctx, threadId)).workspaceId === workspaceId || null, "thread");
  const request = { id, workspaceId, requesterId: actor.userId, threadId: threadId ?? null };
  const same = { ...request, deviceId: workflow.device.id, prompt: workflowPrompt(workflow.name, input) };
  const run = await createOnce(
    () =>
      db.$transaction(async (tx) => {
        const detail = `on ${workflow.device.name}`;
        await audit(tx, { workspaceId, actor, action: "device.workflow_started", target: workflow.name, detail });
        return queueWorkflow(tx, { ...request, workflow, input });
      }),
    () => db.run.findFirst({ where: { ...same, kind: "workflow" }, select: announcedFields }),
  );
  announceRun(bus, run);
  return { id };
}
