import type { TokenSet } from "next-auth";
import type { OAuthConfig } from "next-auth/providers/oauth";
import * as z from "zod";
import type { Visitor } from "../features/accounts/identities";
import { Email, Name } from "../features/accounts/schema";
import type { ProviderConfig } from "../platform/config";

const OptionalName = Name.optional().catch(undefined);

const Claims = z.object({
  sub: z.string().min(1),
  name: OptionalName,
  preferred_username: OptionalName,
  email: Email.optional().catch(undefined),
  // Amazon Cognito sends it as a string.
  email_verified: z.union([z.boolean(), z.stringbool()]).catch(false),
});

/** Reads the standard claims of OpenID Connect, which is the form that GitHub's answers are put in too. */
export function visitorFrom(profile: unknown): Visitor {
  const { sub, name, preferred_username, email, email_verified } = Claims.parse(profile);
  return {
    subject: sub,
    name: name ?? preferred_username ?? email?.split("@")[0] ?? "",
    email: email_verified ? email : undefined,
  };
}

const GitHubUser = z.object({ id: z.int(), login: z.string(), name: z.string().nullish() });
const GitHubEmails = z.array(z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() }));

async function gitHubClaims(api: string, { access_token = "" }: TokenSet): Promise<z.input<typeof Claims>> {
  async function read(path: string): Promise<unknown> {
    const response = await fetch(api + path, { headers: { authorization: `Bearer ${access_token}` } });
    if (!response.ok) throw new Error(`GitHub answered ${path} with status ${response.status}.`);
    return response.json();
  }
  const { id, login, name } = GitHubUser.parse(await read("/user"));
  // The address on the profile does not say whether it is verified.
  const primary = GitHubEmails.parse(await read("/user/emails")).find((email) => email.primary);
  return {
    sub: String(id),
    name: name ?? login,
    email: primary?.email,
    email_verified: primary?.verified ?? false,
  };
}

type Endpoints = Partial<OAuthConfig<unknown>>;

function gitHub(issuer: string): Endpoints {
  const { origin } = new URL(issuer);
  const api = origin === "https://github.com" ? "https://api.github.com" : `${origin}/api/v3`;
  return {
    authorization: { url: `${issuer}/authorize`, params: { scope: "read:user user:email" } },
    token: `${issuer}/access_token`,
    userinfo: { request: ({ tokens }) => gitHubClaims(api, tokens) },
    checks: ["state"],
  };
}

function openId(issuer: string): Endpoints {
  return {
    wellKnown: `${issuer}/.well-known/openid-configuration`,
    authorization: { params: { scope: "openid email profile" } },
    idToken: true,
    // A provider may leave the email out of the ID token. The client checks that both name the same subject.
    userinfo: { request: ({ client, tokens }) => client.userinfo(tokens as Parameters<typeof client.userinfo>[0]) },
    checks: ["pkce", "state", "nonce"],
  };
}

export function oauthProvider(provider: ProviderConfig): OAuthConfig<unknown> {
  return {
    ...provider,
    ...(provider.id === "github" ? gitHub(provider.issuer) : openId(provider.issuer)),
    type: "oauth",
    profile: (profile) => ({ id: visitorFrom(profile).subject }),
  };
}
