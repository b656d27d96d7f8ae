import * as z from "zod";

/** How long an approval is remembered. */
export const GrantScope = z.enum(["thread", "project"]);
export type GrantScope = z.infer<typeof GrantScope>;

/** What the device would remember of an approval, if its owner asks it to. */
export const GrantOffer = z.object({
  /** The calls that count as the like of this one, in words. */
  covers: z.string(),
  /** The name of the project, or of the folder that stands in for one. */
  project: z.string(),
  /** Whose requests alone it holds for: a person or an automation. Null for the owner. */
  requester: z.string().nullable(),
  scopes: z.array(GrantScope),
});
export type GrantOffer = z.infer<typeof GrantOffer>;

/** A remembered approval, as the device shows it to its owner. */
export const GrantView = GrantOffer.omit({ scopes: true }).extend({
  id: z.uuid(),
  agent: z.string(),
  /** Null if it holds in the whole project. */
  threadId: z.uuid().nullable(),
  createdAt: z.number(),
});
export type GrantView = z.infer<typeof GrantView>;
