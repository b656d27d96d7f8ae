import * as z from "zod";
import { Id } from "../../trpc/inputs";

const Note = z.string().trim().max(10_000);

export const Decision = z.object({ approvalId: Id, decision: z.enum(["allow", "deny"]), note: Note.optional() });
export type Decision = z.infer<typeof Decision>;

/** Per question, the chosen labels and any free text. */
export const Replies = z.object({ questionId: Id, replies: z.array(z.array(Note.min(1)).min(1).max(50)).max(50) });
export type Replies = z.infer<typeof Replies>;
