import * as z from "zod";
import { Id, InWorkspace } from "../../trpc/inputs";
import { adminScopeProcedure, personProcedure, publicProcedure, router } from "../../trpc/procedures";
import { getProfile } from "./profile";
import { NewOwner, NewToken } from "./schema";
import { createOwner, needsSetup } from "./setup";
import { createToken, listTokens, revokeToken } from "./tokens";

export const setupRouter = router({
  status: publicProcedure.query(async ({ ctx }) => ({ needed: await needsSetup(ctx.db) })),
  createOwner: publicProcedure.input(NewOwner).mutation(({ ctx, input }) => createOwner(ctx, input, ctx.address)),
});

export const accountsRouter = router({
  me: personProcedure.query(({ ctx }) => getProfile(ctx)),
});

export const tokensRouter = router({
  list: adminScopeProcedure.input(InWorkspace).query(({ ctx, input }) => listTokens(ctx, input.workspace)),
  create: adminScopeProcedure.input(NewToken).mutation(({ ctx, input }) => createToken(ctx, input)),
  revoke: adminScopeProcedure
    .input(z.object({ tokenId: Id }))
    .mutation(({ ctx, input }) => revokeToken(ctx, input.tokenId)),
});
