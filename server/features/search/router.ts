import { InWorkspace } from "../../trpc/inputs";
import { agentProcedure, personProcedure, router } from "../../trpc/procedures";
import { membershipIn } from "../workspaces/access";
import { SearchQuery } from "./schema";
import { search } from "./service";

export const searchRouter = router({
  find: personProcedure
    .input(InWorkspace.extend(SearchQuery.shape))
    .query(async ({ ctx, input }) => search(ctx, (await membershipIn(ctx, input.workspace)).workspaceId, input)),
  asAgent: agentProcedure.input(SearchQuery).query(({ ctx, input }) => search(ctx, ctx.actor.workspaceId, input)),
});
