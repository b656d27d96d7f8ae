import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import type { Tx } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { mayUse } from "../agents/access";
import { type ListedAgent, refusalToUse } from "../agents/directory";
import { audit } from "../audit/record";
import { announcedFields, announceRun } from "./announce";
import { queueRun, type RunRequest } from "./queueing";

/** Queues a run that the actor asks for by its id. A repeat queues nothing. */
export async function launch(
  { db, bus, actor }: Context,
  agent: ListedAgent,
  request: Omit<RunRequest, "agent" | "requesterId">,
  onQueued?: ((tx: Tx) => Promise<void>) | null,
): Promise<{ id: string }> {
  if (!mayUse(agent, actor.userId)) throw new AppError("FORBIDDEN", refusalToUse(agent, actor.name));
  const { id, workspaceId, kind, prompt, project, threadId = null, options } = request;
  const requesterId = actor.userId;
  const same = {
    id,
    kind,
    prompt,
    threadId,
    requesterId,
    agentId: agent.id,
    ...(options && { options: { equals: options } }),
    // Another device's project stands for its checkout on this one.
    ...((!project || project.deviceId === agent.device.id) && { projectId: project?.id ?? null }),
  };
  const run = await createOnce(
    () =>
      db.$transaction(async (tx) => {
        if (options?.safety === false)
          await audit(tx, { workspaceId, actor, action: "agent.safety_lifted", target: agent.name });
        const queued = await queueRun(tx, { ...request, agent, requesterId });
        await onQueued?.(tx);
        return queued;
      }),
    () => db.run.findFirst({ where: same, select: announcedFields }),
  );
  announceRun(bus, run);
  return { id };
}
