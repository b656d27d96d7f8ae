const KEY_FILE =
  /[\\/](\.env(\.(?!(example|sample|template|dist)$)[^\\/]+)?|\.envrc|\.netrc|\.npmrc|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|[^\\/]+\.(pem|key|p12|pfx))$/i;

/** What git runs or obeys. Its config can also hold a token, in a remote's address. */
const GIT_CONTROL = /[\\/]\.git[\\/](hooks([\\/]|$)|config(\.worktree)?$)/i;

/** Whether a file is of a kind that holds keys, and so is not shown to a workspace unasked. */
export function holdsSecrets(path: string): boolean {
  return KEY_FILE.test(path) || GIT_CONTROL.test(path);
}

export function controlsGit(path: string): boolean {
  return GIT_CONTROL.test(path);
}
