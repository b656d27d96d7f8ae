import * as z from "zod";
import { Id, InWorkspace } from "../../trpc/inputs";
import { adminScopeProcedure, personProcedure, publicProcedure, router, sessionProcedure } from "../../trpc/procedures";
import { Name } from "../accounts/schema";
import { createInvite, listInvites, revokeInvite } from "./invites";
import { acceptInvite, joinByInvite, previewInvite } from "./joining";
import { listMembers } from "./members";
import { setPaused } from "./pause";
import { removeMember, setRole } from "./role-changes";
import { Acceptance, InviteCode, MemberRef, NewInvite, RoleChange } from "./schema";
import { createWorkspace, renameWorkspace } from "./service";

export const workspacesRouter = router({
  create: sessionProcedure
    .input(z.object({ name: Name }))
    .mutation(({ ctx, input }) => createWorkspace(ctx, input.name)),
  rename: adminScopeProcedure
    .input(InWorkspace.extend({ name: Name }))
    .mutation(({ ctx, input }) => renameWorkspace(ctx, input.workspace, input.name)),
  setPaused: adminScopeProcedure
    .input(InWorkspace.extend({ paused: z.boolean() }))
    .mutation(({ ctx, input }) => setPaused(ctx, input.workspace, input.paused)),
});

export const membersRouter = router({
  list: personProcedure.input(InWorkspace).query(({ ctx, input }) => listMembers(ctx, input.workspace)),
  setRole: adminScopeProcedure.input(RoleChange).mutation(({ ctx, input }) => setRole(ctx, input)),
  remove: adminScopeProcedure.input(MemberRef).mutation(({ ctx, input }) => removeMember(ctx, input)),
  leave: adminScopeProcedure
    .input(InWorkspace)
    .mutation(({ ctx, input }) => removeMember(ctx, { ...input, userId: ctx.actor.userId })),
});

export const invitesRouter = router({
  create: adminScopeProcedure.input(NewInvite).mutation(({ ctx, input }) => createInvite(ctx, input, ctx.origin)),
  list: adminScopeProcedure.input(InWorkspace).query(({ ctx, input }) => listInvites(ctx, input.workspace)),
  revoke: adminScopeProcedure
    .input(z.object({ inviteId: Id }))
    .mutation(({ ctx, input }) => revokeInvite(ctx, input.inviteId)),
  preview: publicProcedure.input(InviteCode).query(({ ctx, input }) => previewInvite(ctx.db, input.code)),
  accept: publicProcedure.input(Acceptance).mutation(({ ctx, input }) => acceptInvite(ctx, input, ctx.address)),
  join: sessionProcedure.input(InviteCode).mutation(({ ctx, input }) => joinByInvite(ctx, input.code)),
});
