import type { IncomingHttpHeaders } from "node:http";
import { parseCookie } from "cookie";
import * as z from "zod";
import { connectIdentity, type ProviderRefusal, signInWithProvider } from "../features/accounts/identities";
import type { ProviderConfig } from "../platform/config";
import type { Services } from "../platform/context";
import { AppError } from "../platform/errors";
import { authenticate } from "./actors";
import { visitorFrom } from "./providers";

/** The page that sends someone to a provider leaves its own path in this cookie, which says what they came for. */
const FROM_COOKIE = "muster.from";

const From = z
  .string()
  .regex(/^\/(invite\/[\w-]+|w\/[\w-]+\/settings)$/)
  .catch("/sign-in");

interface Callback {
  provider: ProviderConfig;
  profile: unknown;
  address: string;
  headers: IncomingHttpHeaders;
}

export async function finishProviderSignIn(
  services: Services,
  { provider, profile, address, headers }: Callback,
): Promise<{ sessionKey: string } | { redirect: string }> {
  const from = From.parse(parseCookie(headers.cookie ?? "")[FROM_COOKIE]);
  const back = (error: ProviderRefusal | "Callback"): { redirect: string } => ({ redirect: `${from}?error=${error}` });
  try {
    const visit = { provider, visitor: visitorFrom(profile), address };
    const actor = from.startsWith("/w/") ? await authenticate(services, { cookie: headers.cookie }) : null;
    if (actor?.type === "person") {
      // They keep the session that they have.
      const refusal = await connectIdentity({ ...services, actor }, visit);
      return refusal ? back(refusal) : { redirect: from };
    }
    const outcome = await signInWithProvider(services, visit, /^\/invite\/(.+)/.exec(from)?.[1]);
    return "refusal" in outcome ? back(outcome.refusal) : outcome;
  } catch (error) {
    if (error instanceof AppError) return back("BadInvite");
    // next-auth would show a thrown message to the browser.
    services.log.error(error, "Sign-in failed");
    return back("Callback");
  }
}
