import type { IncomingHttpHeaders } from "node:http";
import { parse as parseCookies } from "cookie";
import { decode } from "next-auth/jwt";
import type { Services } from "../platform/context";

export function sessionCookie({ config }: Services): { name: string; secure: boolean } {
  const secure = config.publicUrl?.startsWith("https:") ?? false;
  return { name: secure ? "__Host-muster.session" : "muster.session", secure };
}

/** The cookie's subject is a session row, not a user, so that signing out revokes every copy of it. */
export async function sessionIdFrom(services: Services, headers: IncomingHttpHeaders): Promise<string | undefined> {
  const token = parseCookies(headers.cookie ?? "")[sessionCookie(services).name];
  const claims = await decode({ token, secret: services.secrets.session }).catch(() => null);
  return claims?.sub;
}
