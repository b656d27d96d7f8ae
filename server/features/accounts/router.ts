import * as z from "zod";
import { Id, InWorkspace } from "../../trpc/inputs";
import { adminScopeProcedure, personProcedure, publicProcedure, router, sessionProcedure } from "../../trpc/procedures";
import { disconnectIdentity, listSignInMethods } from "./identities";
import { getProfile, renameSelf } from "./profile";
import { Name, NewOwner, NewToken, PasswordChange } from "./schema";
import { changePassword, signOutEverywhere } from "./security";
import { createOwner, needsSetup } from "./setup";
import { createToken, listTokens, revokeToken } from "./tokens";

export const setupRouter = router({
  status: publicProcedure.query(async ({ ctx }) => ({
    needed: await needsSetup(ctx.db),
    providers: ctx.config.providers.map(({ id, name }) => ({ id, name })),
  })),
  createOwner: publicProcedure.input(NewOwner).mutation(({ ctx, input }) => createOwner(ctx, input, ctx.address)),
});

export const accountsRouter = router({
  me: personProcedure.query(({ ctx }) => getProfile(ctx)),
  rename: sessionProcedure.input(z.object({ name: Name })).mutation(({ ctx, input }) => renameSelf(ctx, input.name)),
  signInMethods: sessionProcedure.query(({ ctx }) => listSignInMethods(ctx)),
  changePassword: sessionProcedure
    .input(PasswordChange)
    .mutation(({ ctx, input }) => changePassword(ctx, input, ctx.address)),
  disconnectProvider: sessionProcedure
    .input(z.object({ provider: z.string() }))
    .mutation(({ ctx, input }) => disconnectIdentity(ctx, input.provider)),
  signOutEverywhere: sessionProcedure.mutation(({ ctx }) => signOutEverywhere(ctx)),
});

export const tokensRouter = router({
  list: adminScopeProcedure.input(InWorkspace).query(({ ctx, input }) => listTokens(ctx, input.workspace)),
  create: adminScopeProcedure.input(NewToken).mutation(({ ctx, input }) => createToken(ctx, input)),
  revoke: adminScopeProcedure
    .input(z.object({ tokenId: Id }))
    .mutation(({ ctx, input }) => revokeToken(ctx, input.tokenId)),
});
