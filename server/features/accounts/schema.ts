import { line } from "@muster/connector/protocol";
import * as z from "zod";
import { TOKEN_SCOPES } from "../../auth/scopes";
import { InWorkspace } from "../../trpc/inputs";

export const Name = line(100);

export const Email = line(320)
  .toLowerCase()
  .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: "must be an email address" }));

const Password = z.string().min(8, "must be at least 8 characters").max(1000);

export const NewAccount = z.object({
  email: Email,
  name: Name,
  password: Password,
  issueToken: z.boolean().optional(),
});

export const NewOwner = NewAccount.extend({ setupToken: z.string().trim(), workspace: Name });
export type NewOwner = z.infer<typeof NewOwner>;

export const PasswordChange = z.object({ currentPassword: z.string().max(1000).default(""), newPassword: Password });
export type PasswordChange = z.infer<typeof PasswordChange>;

export const MAX_TOKEN_DAYS = 365;

export const NewToken = InWorkspace.extend({
  name: Name,
  scope: z.enum(TOKEN_SCOPES).default("write"),
  days: z.int().min(1).max(MAX_TOKEN_DAYS).optional(),
});
export type NewToken = z.infer<typeof NewToken>;
