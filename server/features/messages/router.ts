import { agentProcedure, personProcedure, router } from "../../trpc/procedures";
import { postMessage } from "./posting";
import { listMessages, readHistory } from "./reading";
import { MessageQuery, NewMessage } from "./schema";

export const messagesRouter = router({
  post: personProcedure.input(NewMessage).mutation(({ ctx, input }) => postMessage(ctx, input)),
  list: personProcedure.input(MessageQuery).query(({ ctx, input }) => listMessages(ctx, input)),
  history: agentProcedure.input(MessageQuery).query(({ ctx, input }) => readHistory(ctx, input)),
});
