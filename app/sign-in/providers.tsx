import { useQuery } from "@tanstack/react-query";
import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import type { ProviderRefusal } from "../../server/features/accounts/identities";
import { api } from "../_lib/api";
import { Button } from "../_ui/button";
import { Note } from "../_ui/note";
import { toastError } from "../_ui/toast";

const REFUSALS = new Map(
  Object.entries({
    NotInvited: "That account is not connected to anyone here. Open your invitation link, or ask an admin for one.",
    Unverified: "The provider has not verified your email address. Verify it there, or join with a password.",
    EmailTaken:
      "That email already has an account here. Sign in to it as before, then connect this provider under Settings.",
    IdentityTaken: "That account already signs in someone else here. Sign out at the provider, and use another.",
    BadInvite: "The invitation is no longer open, or you are already a member. Sign in, or ask for a new one.",
  } satisfies Record<ProviderRefusal, string>),
);
const OTHER_FAILURE =
  "Signing in with the provider failed. Try again; if it fails again, the server’s log has the cause.";

export function goToProvider(id: string, next: string): void {
  // Tells the server, when the browser comes back, whether this is to sign in, to join or to connect an account.
  document.cookie = `muster.from=${location.pathname}; path=/api/auth; max-age=900; samesite=lax`;
  signIn(id, { callbackUrl: next }).catch(toastError);
}

/** Why the provider, or the server after it, sent the browser back. */
export function ProviderError(): ReactNode {
  const code = new URLSearchParams(location.search).get("error");
  if (!code) return null;
  return (
    <Note tone="error" role="alert">
      {REFUSALS.get(code) ?? OTHER_FAILURE}
    </Note>
  );
}

export function ProviderButtons({ next }: { next: string }): ReactNode {
  const providers = useQuery(api.setup.status.queryOptions()).data?.providers ?? [];
  if (providers.length === 0) return null;
  return (
    <div className="mb-4 grid gap-2">
      <ProviderError />
      {providers.map(({ id, name }) => (
        <Button key={id} onClick={() => goToProvider(id, next)}>
          Continue with {name}
        </Button>
      ))}
      <p className="mt-2 flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
        or
      </p>
    </div>
  );
}
