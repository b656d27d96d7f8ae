import * as z from "zod";

/** Each worktree that was looked at. One with no reason to be kept was removed. */
export const TidyReport = z.array(
  z.object({ folder: z.string(), branch: z.string(), keptBecause: z.string().optional() }),
);
export type TidyReport = z.infer<typeof TidyReport>;
