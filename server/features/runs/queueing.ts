import { gistOf, type RunKind, type RunOptions } from "@muster/connector/protocol";
import type { Project, Tx } from "../../platform/database";
import { defaultToWorktree } from "../changes/worktree";
import { type AnnouncedRun, announcedFields } from "./announce";
import { isAskedOnlyBy } from "./askers";
import { endRun } from "./ending";

const SUMMARY_CHARS = 200;

export interface RunRequest {
  id: string;
  /** By default a reply in a thread, and a job outside one. */
  kind?: RunKind;
  workspaceId: string;
  requesterId: string;
  agent: { id: string; device: { id: string; name: string; ownerId: string } };
  prompt: string;
  /** The part of the prompt that lists show, if not its start. */
  summary?: string;
  project: Project | null;
  threadId?: string | null;
  triggerId?: string | null;
  chainId?: string;
  parentId?: string;
  passedOnBy?: string[];
  options?: RunOptions;
}

export function summarize(prompt: string): string {
  return gistOf(prompt, SUMMARY_CHARS);
}

/** The same project on a device: itself, else a checkout of the same git remote. */
async function projectOn(tx: Tx, deviceId: string, project: Project): Promise<Project | null> {
  if (project.deviceId === deviceId && project.removedAt === null) return project;
  if (project.remote === null) return null;
  return tx.project.findFirst({
    where: { deviceId, remote: project.remote, removedAt: null },
    orderBy: { name: "asc" },
  });
}

/** The caller has checked that the requester may use the agent, and announces the run after the commit. */
export async function queueRun(tx: Tx, { agent, project, ...request }: RunRequest): Promise<AnnouncedRun> {
  const place = project && (await projectOn(tx, agent.device.id, project));
  const isOwnersOwn = isAskedOnlyBy({ passedOnBy: [], ...request }, agent.device.ownerId);
  if (request.threadId && !isOwnersOwn) await defaultToWorktree(tx, request.threadId);
  const run = await tx.run.create({
    data: {
      ...request,
      kind: request.kind ?? (request.threadId ? "reply" : "job"),
      summary: summarize(request.summary ?? request.prompt),
      agentId: agent.id,
      deviceId: agent.device.id,
      projectId: place?.id,
    },
    select: announcedFields,
  });
  if (project && !place) {
    const failure = {
      reason: "project_missing" as const,
      message: `${agent.device.name} does not have the project ${project.name}.`,
      remedy: "Run `agent-connector projects add` in its checkout there, or choose another project for this thread.",
    };
    return (await endRun(tx, run.id, {}, { status: "failed", failure }))?.run ?? run;
  }
  return run;
}
