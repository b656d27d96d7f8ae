import { personProcedure, router } from "../../trpc/procedures";
import { createThread, openDirectThread } from "./creating";
import { addMember, clearConversation, deleteThread, removeMember, setAgentMode, updateThread } from "./managing";
import { getThread, listThreads, markRead } from "./reading";
import {
  AgentMode,
  DirectThread,
  NewThread,
  ReadMark,
  ThreadAgentRef,
  ThreadChange,
  ThreadPerson,
  ThreadQuery,
  ThreadRef,
} from "./schema";

export const threadsRouter = router({
  create: personProcedure.input(NewThread).mutation(({ ctx, input }) => createThread(ctx, input)),
  openDirect: personProcedure.input(DirectThread).mutation(({ ctx, input }) => openDirectThread(ctx, input)),
  list: personProcedure.input(ThreadQuery).query(({ ctx, input }) => listThreads(ctx, input)),
  get: personProcedure.input(ThreadRef).query(({ ctx, input }) => getThread(ctx, input.threadId)),
  markRead: personProcedure.input(ReadMark).mutation(({ ctx, input }) => markRead(ctx, input)),
  update: personProcedure.input(ThreadChange).mutation(({ ctx, input }) => updateThread(ctx, input)),
  delete: personProcedure.input(ThreadRef).mutation(({ ctx, input }) => deleteThread(ctx, input.threadId)),
  addMember: personProcedure.input(ThreadPerson).mutation(({ ctx, input }) => addMember(ctx, input)),
  removeMember: personProcedure.input(ThreadPerson).mutation(({ ctx, input }) => removeMember(ctx, input)),
  setAgentMode: personProcedure.input(AgentMode).mutation(({ ctx, input }) => setAgentMode(ctx, input)),
  clearConversation: personProcedure.input(ThreadAgentRef).mutation(({ ctx, input }) => clearConversation(ctx, input)),
});
