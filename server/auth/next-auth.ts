import type { IncomingHttpHeaders } from "node:http";
import { line } from "@muster/connector/protocol";
import { parse as parseCookies } from "cookie";
import type { AuthOptions } from "next-auth";
import { decode } from "next-auth/jwt";
import * as z from "zod";
import type { Services } from "../platform/context";
import { AppError } from "../platform/errors";
import { SESSION_SECONDS, signIn, signOut } from "./sessions";

/** Set by the server on every request, since next-auth passes on headers but not the socket. */
export const ADDRESS_HEADER = "x-muster-address";

const Credentials = z.object({ email: line(320).toLowerCase(), password: z.string().max(1000) });

function sessionCookie({ config }: Services): { name: string; secure: boolean } {
  const secure = config.publicUrl?.startsWith("https:") ?? false;
  return { name: secure ? "__Host-muster.session" : "muster.session", secure };
}

/** The cookie's subject is a session row, not a user, so that signing out revokes every copy of it. */
export async function sessionIdFrom(services: Services, headers: IncomingHttpHeaders): Promise<string | undefined> {
  const token = parseCookies(headers.cookie ?? "")[sessionCookie(services).name];
  const claims = await decode({ token, secret: services.secrets.session }).catch(() => null);
  return claims?.sub;
}

async function authorize(services: Services, credentials: unknown, address: string): Promise<{ id: string } | null> {
  const parsed = Credentials.safeParse(credentials);
  if (!parsed.success) return null;
  try {
    return { id: await signIn(services, { ...parsed.data, address }) };
  } catch (error) {
    if (error instanceof AppError && error.code === "UNAUTHORIZED") return null;
    if (error instanceof AppError) throw error;
    // next-auth shows a thrown message to the browser.
    services.log.error(error, "Sign-in failed");
    throw new Error("The server could not check your password. Its log has the cause.", { cause: error });
  }
}

export function createAuthOptions(services: Services): AuthOptions {
  const { name, secure } = sessionCookie(services);
  return {
    secret: services.secrets.session,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    useSecureCookies: secure,
    cookies: { sessionToken: { name, options: { httpOnly: true, sameSite: "lax", path: "/", secure } } },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [
      {
        id: "credentials",
        type: "credentials",
        name: "Email and password",
        credentials: { email: {}, password: {} },
        authorize: (credentials, request) =>
          authorize(services, credentials, String(request.headers?.[ADDRESS_HEADER])),
      },
    ],
    events: {
      signOut: async ({ token }) => {
        if (token.sub) await signOut(services, token.sub);
      },
    },
  };
}
