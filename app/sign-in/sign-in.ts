import { signIn } from "next-auth/react";

/** The page that sent the reader here. Only one of our own, whatever the address says. */
export function pageToReturnTo(): string {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  return /^\/(w|invite)\//.test(next) ? next : "/";
}

/** Signs in, then loads `next` afresh, so that nothing read before outlives the change of person. */
export async function signInAndOpen(email: string, password: string, next: string): Promise<void> {
  const result = await signIn("credentials", { email, password, redirect: false });
  if (result?.error === "CredentialsSignin") throw new Error("That email and password do not match. Check both.");
  if (!result?.ok || result.error) throw new Error(result?.error ?? "Signing in failed. Try again.");
  location.replace(next);
}
