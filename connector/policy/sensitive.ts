import { isWithin } from "./paths";
import type { Policy } from "./policy";

const KEY_FILE =
  /[\\/](\.env(\.(?!(example|sample|template|dist)$)[^\\/]+)?|\.envrc|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|[^\\/]+\.(pem|key|p12|pfx))$/i;

/** It can hold a token, in a remote's address. */
const GIT_CONFIG = /[\\/]\.git[\\/](.+[\\/])?config(\.worktree)?$/i;

/** What git runs or obeys, also in a submodule or a worktree, and what tells it where to look for that. */
const GIT_CONTROL =
  /[\\/](\.git([\\/]((modules|worktrees)[\\/].+[\\/])?(hooks([\\/].*)?|config(\.worktree)?|commondir))?|\.gitconfig|\.config[\\/]git([\\/].*)?)$/i;

/** What git, an agent or an editor obeys later, with nobody asked. */
const RUNS_LATER =
  /[\\/](\.(git|husky|githooks|claude|codex|gemini|opencode|goose|openclaw|agents|vscode)([\\/]|$)|(\.mcp\.json|opencode\.jsonc?)$)/i;

/** Whether a file is of a kind that holds keys, and so is not shown to a workspace unasked. */
export function holdsSecrets(path: string): boolean {
  return KEY_FILE.test(path) || GIT_CONFIG.test(path);
}

/** `path` is relative to the root, and begins with a separator. */
export function runsLater(path: string): boolean {
  return RUNS_LATER.test(path);
}

/** Why no preset and no approval opens the path. `deep` also counts what lies below it. */
export function protection(
  path: string,
  access: { writes: boolean; deep: boolean },
  policy: Policy,
): string | undefined {
  const { connectorHome, root, readable, agentFiles, safety } = policy;
  // Many disks ignore letter case.
  const reaches = (place: string): boolean => {
    const a = place.toLowerCase();
    const b = path.toLowerCase();
    return isWithin(a, b) || (access.deep && isWithin(b, a));
  };
  /** A run's own folders may lie within a protected one. */
  const isLent = (folder: string): boolean =>
    folder !== connectorHome && isWithin(connectorHome, folder) && isWithin(folder, path);

  if (reaches(connectorHome) && ![root, ...readable].some(isLent)) {
    return "The connector's own files are closed to agents.";
  }
  if (agentFiles.credentials.some(reaches)) return "The agents' credentials are protected.";
  if (!access.writes) return undefined;
  if (GIT_CONTROL.test(path)) return "Git's hooks and configuration are protected.";
  const isOpen = safety === false || agentFiles.notes.some((folder) => isWithin(folder, path));
  if (!isOpen && agentFiles.settings.some(reaches)) return "The agents' skills, hooks and configuration are protected.";
  return undefined;
}
