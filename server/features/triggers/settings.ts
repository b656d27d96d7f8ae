import type { Context } from "../../platform/context";
import type { Trigger } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { mayUse } from "../agents/access";
import { agentMeant, agentsIn, refusalToUse } from "../agents/directory";
import { threadToPostIn } from "../threads/access";
import { checkProject } from "../threads/creating";
import { workflowToStart } from "../workflows/service";
import type { Target, When } from "./schema";

export type WhenColumns = Pick<Trigger, "kind" | "cron" | "timeZone" | "queues">;
export type TargetColumns = Pick<Trigger, "deviceId" | "agentId" | "workflow" | "prompt" | "projectId">;

export function whenColumns(when: When): WhenColumns {
  return when.type === "schedule"
    ? { kind: when.type, cron: when.cron, timeZone: when.timeZone, queues: false }
    : { kind: when.type, cron: null, timeZone: null, queues: when.queue };
}

/** Refuses what the actor could not start by hand. */
export async function checkTarget(
  ctx: Context,
  { id: workspaceId, slug }: { id: string; slug: string },
  target: Target,
): Promise<{ columns: TargetColumns; isOwnDevice: boolean }> {
  const { db, actor } = ctx;
  if (target.type === "workflow") {
    const { name, device } = await workflowToStart(ctx, { ...target, workspace: slug, name: target.workflow });
    const prompt = target.input === undefined ? "" : JSON.stringify(target.input);
    return {
      columns: { deviceId: device.id, agentId: null, workflow: name, prompt, projectId: null },
      isOwnDevice: true,
    };
  }
  const { prompt, projectId = null } = target;
  const agents = await agentsIn(db, workspaceId);
  const named = agents.find(({ id }) => id === target.agent) ?? agentMeant(agents, target.agent, actor);
  const agent = found(named, `agent: ${target.agent}`);
  if (!mayUse(agent, actor.userId)) throw new AppError("FORBIDDEN", refusalToUse(agent, actor.name));
  await checkProject(ctx, workspaceId, projectId);
  return {
    columns: { deviceId: agent.device.id, agentId: agent.id, workflow: null, prompt, projectId },
    isOwnDevice: agent.device.ownerId === actor.userId,
  };
}

export async function checkThread(ctx: Context, workspaceId: string, threadId: string): Promise<void> {
  found((await threadToPostIn(ctx, threadId)).workspaceId === workspaceId || null, "thread");
}
