import * as z from "zod";
import { storable } from "./text";

/** One line of text as people type it. */
export function line(maxLength: number): z.ZodString {
  return z
    .string()
    .overwrite((text) =>
      storable(text)
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim(),
    )
    .min(1, "must not be empty")
    .max(maxLength, `must be at most ${maxLength} characters`);
}

export const AgentName = z
  .string()
  .overwrite((name) => name.trim().toLowerCase().replace(/^@/, ""))
  .regex(/^[a-z0-9]([a-z0-9_-]{0,62}[a-z0-9])?$/, "must be 1 to 64 letters, digits, dashes or underscores");

/** The agent programs, by the types with which anyone can mention their own. */
export const PROGRAM_TYPES = ["claude", "codex", "gemini", "opencode", "goose", "openclaw", "aider", "amp"];

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}

/** A server's address, reduced to its origin. */
export const ServerUrl = z
  .string()
  .trim()
  .pipe(z.url({ protocol: /^https?$/, error: "must be an address such as https://muster.example.com" }))
  .transform((url) => new URL(url).origin);

/** Zod's findings as one line for people. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}
