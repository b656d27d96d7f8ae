import * as z from "zod";
import { InWorkspace } from "../../trpc/inputs";
import { adminScopeProcedure, personProcedure, router } from "../../trpc/procedures";
import { listMembers } from "./members";
import { setPaused } from "./pause";

export const workspacesRouter = router({
  setPaused: adminScopeProcedure
    .input(InWorkspace.extend({ paused: z.boolean() }))
    .mutation(({ ctx, input }) => setPaused(ctx, input.workspace, input.paused)),
});

export const membersRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listMembers(ctx, input.workspace)),
});
