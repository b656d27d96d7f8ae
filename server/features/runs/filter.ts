import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { membershipIn } from "../workspaces/access";
import { runsVisibleTo } from "./access";
import type { RunFilter } from "./schema";

/** The runs that the actor may see and that pass the filter, for the list and its chart alike. */
export async function runsMatching(ctx: Context, filter: RunFilter): Promise<Prisma.RunWhereInput> {
  const { workspace, status, since, ...fields } = filter;
  const { workspaceId } = await membershipIn(ctx, workspace);
  return {
    ...fields,
    workspaceId,
    // A workflow may have thousands, which its own page shows.
    kind: filter.kind ?? { not: "step" },
    status: status?.length ? { in: status } : undefined,
    createdAt: { gte: since },
    AND: runsVisibleTo(ctx.actor),
  };
}
