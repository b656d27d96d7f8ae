import { InWorkspace } from "../../trpc/inputs";
import { personProcedure, router } from "../../trpc/procedures";
import { countInbox } from "./reading";

export const inboxRouter = router({
  count: personProcedure.input(InWorkspace).query(({ ctx, input }) => countInbox(ctx, input.workspace)),
});
export const pushRouter = router({});
export const webhooksRouter = router({});
