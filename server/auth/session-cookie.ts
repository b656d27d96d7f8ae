import type { IncomingHttpHeaders } from "node:http";
import { parseCookie } from "cookie";
import { decode } from "next-auth/jwt";
import { NIL, v5 as digestAsUuid } from "uuid";
import type { Services } from "../platform/context";

export function sessionCookie({ config }: Services): { name: string; secure: boolean } {
  const secure = config.publicUrl?.startsWith("https:") ?? false;
  return { name: secure ? "__Host-muster.session" : "muster.session", secure };
}

/** A session's row is named by a digest of its key, so that reading the database signs nobody in. */
export function sessionIdOf(key: string): string {
  return digestAsUuid(key, NIL);
}

/** The cookie's subject is a session's key, not a user, so that signing out revokes every copy of it. */
export async function sessionIdFrom(services: Services, headers: IncomingHttpHeaders): Promise<string | undefined> {
  const token = parseCookie(headers.cookie ?? "")[sessionCookie(services).name];
  const claims = await decode({ token, secret: services.secrets.session }).catch(() => null);
  return claims?.sub && sessionIdOf(claims.sub);
}
