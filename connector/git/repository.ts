import gitUrlParse from "git-url-parse";
import { runGit } from "./command";

async function ask(cwd: string, ...args: string[]): Promise<string | undefined> {
  const result = await runGit(cwd, args).catch(() => undefined);
  return result?.stdout.toString().trimEnd();
}

export function repositoryRoot(folder: string): Promise<string | undefined> {
  return ask(folder, "rev-parse", "--show-toplevel");
}

/** `host/owner/name`, the same over SSH and HTTPS and with no credential in it. Null for a remote that is a path. */
export function remoteIdentity(url: string): string | null {
  try {
    const { resource, full_name } = gitUrlParse(url);
    return resource ? `${resource}/${full_name}`.toLowerCase() : null;
  } catch {
    return null;
  }
}

/** What tells checkouts of one project on different devices to be the same, down to the folder within it. */
export async function remoteOf(folder: string): Promise<string | null> {
  const remote = remoteIdentity((await ask(folder, "remote", "get-url", "origin")) ?? "");
  const within = (await ask(folder, "rev-parse", "--show-prefix")) ?? "";
  return remote && `${remote}/${within}`.replace(/\/$/, "");
}
