export const TOOL_TOKEN_VARIABLE = "MUSTER_TOOL_TOKEN";

/** What developer tools need. All else in the daemon's environment may be a secret, and stays there. */
const INHERITED = [
  /^(PATH|HOME|USER|LOGNAME|SHELL|TERM|TMPDIR|TZ|LANG|LANGUAGE|LC_\w+|XDG_\w+|DBUS_SESSION_BUS_ADDRESS)$/,
  /^((HTTPS?|ALL|NO)_PROXY)$/i,
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO)$/,
  /^(SSH_AUTH_SOCK|GIT_SSH_COMMAND|GNUPGHOME)$/,
  /^(NVM_DIR|VOLTA_HOME|PNPM_HOME|PYENV_ROOT|VIRTUAL_ENV|CONDA_PREFIX|CARGO_HOME|RUSTUP_HOME|GOPATH|GOROOT|JAVA_HOME)$/,
  /^(PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|TEMP|TMP|USERNAME|USERPROFILE|(LOCAL)?APPDATA|PROGRAM(DATA|FILES))$/i,
];

/** `alsoInherit` adds an agent type's own variables, so that a login the person already has works. */
export function inheritedEnvironment(alsoInherit: RegExp[] = []): Record<string, string> {
  const patterns = [...INHERITED, ...alsoInherit];
  const kept = Object.entries(process.env).flatMap(([name, value]) =>
    value !== undefined && patterns.some((pattern) => pattern.test(name)) ? [[name, value] as const] : [],
  );
  return Object.fromEntries(kept);
}
