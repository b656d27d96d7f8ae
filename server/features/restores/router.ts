import * as z from "zod";
import { Id, InWorkspace } from "../../trpc/inputs";
import { adminScopeProcedure, router } from "../../trpc/procedures";
import { confirmRestore, listRestored } from "./review";

export const restoresRouter = router({
  credentials: adminScopeProcedure.input(InWorkspace).query(({ ctx, input }) => listRestored(ctx, input.workspace)),
  confirm: adminScopeProcedure
    .input(InWorkspace.extend({ revoke: z.array(Id).max(10_000).default([]) }))
    .mutation(({ ctx, input }) => confirmRestore(ctx, input.workspace, input.revoke)),
});
