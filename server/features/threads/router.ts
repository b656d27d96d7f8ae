import { personProcedure, router } from "../../trpc/procedures";
import { NewThread, ThreadProject, ThreadQuery, ThreadRef } from "./schema";
import { createThread, getThread, listThreads, setThreadProject } from "./service";

export const threadsRouter = router({
  create: personProcedure.input(NewThread).mutation(({ ctx, input }) => createThread(ctx, input)),
  list: personProcedure.input(ThreadQuery).query(({ ctx, input }) => listThreads(ctx, input)),
  get: personProcedure.input(ThreadRef).query(({ ctx, input }) => getThread(ctx, input.threadId)),
  setProject: personProcedure.input(ThreadProject).mutation(({ ctx, input }) => setThreadProject(ctx, input)),
});
