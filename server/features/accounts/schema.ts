import { line } from "@muster/connector/protocol";
import * as z from "zod";
import { TOKEN_SCOPES } from "../../auth/scopes";
import { InWorkspace } from "../../trpc/inputs";

export const NewOwner = z.object({
  setupToken: z.string().trim(),
  email: line(320)
    .toLowerCase()
    .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: "must be an email address" })),
  name: line(100),
  password: z.string().min(8, "must be at least 8 characters").max(1000),
  workspace: line(100),
  issueToken: z.boolean().optional(),
});
export type NewOwner = z.infer<typeof NewOwner>;

export const MAX_TOKEN_DAYS = 365;

export const NewToken = InWorkspace.extend({
  name: line(100),
  scope: z.enum(TOKEN_SCOPES).default("write"),
  days: z.int().min(1).max(MAX_TOKEN_DAYS).optional(),
});
export type NewToken = z.infer<typeof NewToken>;
