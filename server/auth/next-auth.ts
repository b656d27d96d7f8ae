import type { IncomingHttpHeaders } from "node:http";
import { line } from "@muster/connector/protocol";
import type { AuthOptions } from "next-auth";
import * as z from "zod";
import type { Services } from "../platform/context";
import { AppError } from "../platform/errors";
import { finishProviderSignIn } from "./provider-sign-in";
import { oauthProvider } from "./providers";
import { sessionCookie } from "./session-cookie";
import { SESSION_SECONDS, signIn, signOut } from "./sessions";

/** Set by the server on every request, since next-auth passes on headers but not the socket. */
export const ADDRESS_HEADER = "x-muster-address";

const Credentials = z.object({ email: line(320).toLowerCase(), password: z.string().max(1000) });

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

/** The options for one request. */
export function createAuthOptions(services: Services, headers: IncomingHttpHeaders): AuthOptions {
  const { providers } = services.config;
  const address = String(headers[ADDRESS_HEADER]);
  const { name, secure } = sessionCookie(services);
  return {
    secret: services.secrets.session,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    useSecureCookies: secure,
    cookies: { sessionToken: { name, options: { httpOnly: true, sameSite: "lax", path: "/", secure } } },
    // Its own would print whatever a provider sent.
    logger: {
      error: (code, details) => services.log.warn({ err: "error" in details ? details.error : details }, code),
      warn: (code) => services.log.warn(code),
    },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [
      {
        id: "credentials",
        type: "credentials",
        name: "Email and password",
        credentials: { email: {}, password: {} },
        authorize: (credentials) => authorize(services, credentials, address),
      },
      ...providers.map(oauthProvider),
    ],
    callbacks: {
      async signIn({ user, account, profile }) {
        const provider = providers.find(({ id }) => id === account?.provider);
        if (!provider) return account?.type === "credentials";
        const outcome = await finishProviderSignIn(services, { provider, profile, address, headers });
        if ("redirect" in outcome) return outcome.redirect;
        // It becomes the cookie's subject, as the id from `authorize` does.
        user.id = outcome.sessionKey;
        return true;
      },
    },
    events: {
      signOut: async ({ token }) => {
        if (token.sub) await signOut(services, token.sub);
      },
    },
  };
}
