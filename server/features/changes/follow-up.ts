import { MAX_MESSAGE_CHARS, storable } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { AppError, found } from "../../platform/errors";
import { usableAgent } from "../agents/directory";
import { postMessage } from "../messages/posting";
import { announceChanges } from "../runs/announce";
import { runsOpenTo } from "../runs/access";
import { startRun } from "../runs/starting";
import { refuseIfOff, threadToPostIn } from "../threads/access";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { type ChangedRun, changedRun } from "./access";
import { followUpText } from "./follow-up-text";
import type { FollowUp } from "./schema";

/** Returns the id of the agent's next run. */
async function deliver(ctx: Context, run: ChangedRun, id: string, text: string): Promise<string> {
  const { workspaceId, threadId, agentId, projectId, reply } = run;
  const agent = await usableAgent(ctx, workspaceId, agentId);
  if (!threadId) {
    const { slug } = await ctx.db.workspace.findUniqueOrThrow({ where: { id: workspaceId }, select: { slug: true } });
    const job = {
      id,
      kind: "job" as const,
      workspace: slug,
      agent: agentId,
      prompt: text,
      projectId: projectId ?? undefined,
    };
    return (await startRun(ctx, job)).id;
  }
  refuseIfOff(await threadToPostIn(ctx, threadId), agentId);
  const message = { id, threadId, text, replyToId: reply?.id, fileIds: [], interrupt: false };
  return found((await postMessage(ctx, message, agent)).runIds[0], "run for that message");
}

/** Sends line comments to the run's agent as one request, and to no other agent whatever they mention. */
export async function sendFollowUp(ctx: Context, { id, runId, comments, note }: FollowUp): Promise<{ runId: string }> {
  const run = await changedRun(ctx, runId, runsOpenTo(ctx.actor));
  await membershipIn(ctx, { id: run.workspaceId }, WRITER_ROLES);
  const text = storable(followUpText(comments, note));
  if (text.length > MAX_MESSAGE_CHARS) {
    throw new AppError("PAYLOAD_TOO_LARGE", "These comments are too long for one message. Send them in two parts.");
  }
  const next = await deliver(ctx, run, id, text);
  await ctx.db.review.createMany({
    data: { id, runId, userId: ctx.actor.userId, comments: JSON.stringify(comments) },
    skipDuplicates: true,
  });
  announceChanges(ctx.bus, run);
  return { runId: next };
}
