import { line } from "@muster/connector/protocol";
import * as z from "zod";
import { Id } from "../../trpc/inputs";
import { personProcedure, publicProcedure, router } from "../../trpc/procedures";
import { getProfile } from "./profile";
import { NewOwner } from "./schema";
import { createOwner, needsSetup } from "./setup";
import { issueToken, listTokens, revokeToken } from "./tokens";

export const setupRouter = router({
  status: publicProcedure.query(async ({ ctx }) => ({ needed: await needsSetup(ctx.db) })),
  createOwner: publicProcedure.input(NewOwner).mutation(({ ctx, input }) => createOwner(ctx, input, ctx.address)),
});

export const accountsRouter = router({
  me: personProcedure.query(({ ctx }) => getProfile(ctx)),
});

export const tokensRouter = router({
  list: personProcedure.query(({ ctx }) => listTokens(ctx)),
  create: personProcedure
    .input(z.object({ name: line(100) }))
    .mutation(({ ctx, input }) => issueToken(ctx.db, ctx.actor.userId, input.name)),
  revoke: personProcedure
    .input(z.object({ tokenId: Id }))
    .mutation(({ ctx, input }) => revokeToken(ctx, input.tokenId)),
});
