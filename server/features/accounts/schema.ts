import { line } from "@muster/connector/protocol";
import * as z from "zod";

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
