import { agentProcedure, personProcedure, router } from "../../trpc/procedures";
import { postAsAgent, postMessage } from "./posting";
import { listMessages, readHistory } from "./reading";
import { deleteMessage, editMessage } from "./revising";
import { AgentMessage, MessageEdit, MessageQuery, MessageRef, NewMessage } from "./schema";

export const messagesRouter = router({
  post: personProcedure.input(NewMessage).mutation(({ ctx, input }) => postMessage(ctx, input)),
  list: personProcedure.input(MessageQuery).query(({ ctx, input }) => listMessages(ctx, input)),
  edit: personProcedure.input(MessageEdit).mutation(({ ctx, input }) => editMessage(ctx, input.messageId, input.text)),
  delete: personProcedure.input(MessageRef).mutation(({ ctx, input }) => deleteMessage(ctx, input.messageId)),
  postAsAgent: agentProcedure.input(AgentMessage).mutation(async ({ ctx, input }) => {
    await ctx.guards.agentPosts(ctx.actor.runId);
    return postAsAgent(ctx, input);
  }),
  history: agentProcedure.input(MessageQuery).query(({ ctx, input }) => readHistory(ctx, input)),
});
