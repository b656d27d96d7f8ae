import type { Person } from "../platform/context";
import type { TokenScope } from "../platform/database";
import { AppError } from "../platform/errors";

/** Each includes those before it. */
export const TOKEN_SCOPES = ["read", "write", "admin"] as const satisfies TokenScope[];

export function requireScope({ token }: Person, needed: TokenScope): void {
  if (!token || TOKEN_SCOPES.indexOf(token.scope) >= TOKEN_SCOPES.indexOf(needed)) return;
  throw new AppError(
    "FORBIDDEN",
    `This takes a token with the ${needed} scope, and yours has ${token.scope}. Create one under Settings → API tokens.`,
  );
}
