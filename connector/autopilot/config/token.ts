import { existsSync, readFileSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { parseEnv } from "node:util";
import writeFileAtomic from "write-file-atomic";
import type { Settings as GitSettings } from "../../git/command";
import { isLoopback } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import type { Folder } from "./folder";

export const DEFAULT_TOKEN_VARIABLE = "GITHUB_TOKEN";
const HANDED_OVER_AS = "MUSTER_GIT_TOKEN";

function envText({ envFile }: Folder): string {
  return existsSync(envFile) ? new TextDecoder().decode(readFileSync(envFile)) : "";
}

/** From `.env`, or else what the environment has. A variable that was named on purpose must be set. */
export function readToken(folder: Folder, variable: string | undefined, ambient?: string): string | undefined {
  const name = variable ?? DEFAULT_TOKEN_VARIABLE;
  const stored = parseEnv(envText(folder))[name];
  const token = [stored, ambient, process.env[name]].map((value) => value?.trim()).find(Boolean);
  if (token || variable === undefined) return token;
  throw new ConnectorError("token", `${name} is set neither in ${folder.envFile} nor in the environment. Set it.`);
}

export function checkedToken(token: string): string {
  if (/[\s'"`#]/.test(token)) throw new ConnectorError("token", "That is no token: it has spaces or quotes in it.");
  return token;
}

/** Keeps the file's other lines. With no token, it only sees to it that the variable has a line. */
export async function writeToken(folder: Folder, name: string, token = ""): Promise<void> {
  const lines = envText(folder).split(/\r?\n/).filter(Boolean);
  const others = lines.filter((line) => !(name in parseEnv(line)));
  const wanted = token || others.length === lines.length ? [...others, `${name}=${token}`] : lines;
  await writeFileAtomic(folder.envFile, `${wanted.join("\n")}\n`, { mode: 0o600 });
  await chmod(folder.envFile, 0o600);
}

/**
 * Has git take the token from its environment, for the remote's own host alone. The person's helpers are switched off,
 * as git would hand them the token to store.
 */
export function credentialsFor(
  url: string,
  token: string | undefined,
): { settings: GitSettings; env: Record<string, string> } {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  const isSafe = address?.protocol === "https:" || (address?.protocol === "http:" && isLoopback(address.hostname));
  if (!token || !isSafe) return { settings: [], env: {} };
  const helper = `!f() { printf 'username=x-access-token\\npassword=%s\\n' "$${HANDED_OVER_AS}"; }; f`;
  return {
    settings: [
      ["credential.helper", ""],
      [`credential.${address.origin}.helper`, helper],
    ],
    env: { [HANDED_OVER_AS]: token },
  };
}

/** The environment of an agent or a test: no git token, no SSH agent, no credential helper. */
export function withoutCredentials(env: Record<string, string>, token: string | undefined): Record<string, string> {
  const isCredential = ([name, value]: [string, string]): boolean =>
    /^(SSH_\w+|GIT_(ASKPASS|SSH\w*|CONFIG_\w+)|(GITHUB|GH|GITLAB)_\w*TOKEN)$/.test(name) ||
    (token !== undefined && value.includes(token));
  return {
    ...Object.fromEntries(Object.entries(env).filter((variable) => !isCredential(variable))),
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "credential.helper",
    GIT_CONFIG_VALUE_0: "",
    GIT_ASKPASS: "false",
    GIT_SSH_COMMAND: "false",
    GIT_TERMINAL_PROMPT: "0",
  };
}
