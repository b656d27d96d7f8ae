import { GrantScope } from "@muster/connector/protocol";
import * as z from "zod";
import { Id } from "../../trpc/inputs";

const Note = z.string().trim().max(10_000);

export const Decision = z
  .object({
    approvalId: Id,
    decision: z.enum(["allow", "deny"]),
    note: Note.optional(),
    remember: GrantScope.optional(),
  })
  .refine(({ decision, remember }) => decision === "allow" || !remember, {
    path: ["remember"],
    error: "goes only with allow. To deny for good, add a deny rule",
  });
export type Decision = z.infer<typeof Decision>;

export const Approvers = z.object({ agentId: Id, userIds: z.array(Id).max(100) });
export type Approvers = z.infer<typeof Approvers>;

/** Per question, the chosen labels and any free text. */
export const Replies = z.object({ questionId: Id, replies: z.array(z.array(Note.min(1)).min(1).max(50)).max(50) });
export type Replies = z.infer<typeof Replies>;
