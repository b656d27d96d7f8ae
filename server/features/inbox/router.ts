import { InWorkspace } from "../../trpc/inputs";
import { adminScopeProcedure, personProcedure, router, sessionProcedure } from "../../trpc/procedures";
import { pushStatus, subscribe, unsubscribe } from "./push";
import { countInbox, listInbox, markRead } from "./reading";
import { InboxQuery, NewSubscription, NewWebhook, ReadMark } from "./schema";
import { getWebhook, removeWebhook, setWebhook, testWebhook } from "./webhook";

export const inboxRouter = router({
  count: personProcedure.input(InWorkspace).query(({ ctx, input }) => countInbox(ctx, input.workspace)),
  list: personProcedure.input(InboxQuery).query(({ ctx, input }) => listInbox(ctx, input)),
  markRead: personProcedure.input(ReadMark).mutation(({ ctx, input }) => markRead(ctx, input)),
});

export const pushRouter = router({
  status: sessionProcedure.query(({ ctx }) => pushStatus(ctx)),
  subscribe: sessionProcedure.input(NewSubscription).mutation(({ ctx, input }) => subscribe(ctx, input)),
  unsubscribe: sessionProcedure.mutation(({ ctx }) => unsubscribe(ctx)),
});

export const webhooksRouter = router({
  get: adminScopeProcedure.input(InWorkspace).query(({ ctx, input }) => getWebhook(ctx, input.workspace)),
  set: adminScopeProcedure.input(NewWebhook).mutation(({ ctx, input }) => setWebhook(ctx, input, ctx.origin)),
  remove: adminScopeProcedure.input(InWorkspace).mutation(({ ctx, input }) => removeWebhook(ctx, input.workspace)),
  test: adminScopeProcedure.input(InWorkspace).mutation(({ ctx, input }) => testWebhook(ctx, input.workspace)),
});
