import { CATALOG } from "../catalog";
import type { CatalogEntry } from "../catalog/entry";
import type { AgentConfig, Config, Variables } from "../state/config";
import type { Home } from "../state/home";
import { agentPath } from "../state/search-path";

export type Environment = Record<string, string>;
type Source = Record<string, string | undefined>;

/** What developer tools need. All else in the daemon's environment may be a secret, and stays there. */
const INHERITED = [
  /^(PATH|HOME|USER|LOGNAME|SHELL|TERM|TMPDIR|TZ|LANG|LANGUAGE|LC_\w+|XDG_\w+|DBUS_SESSION_BUS_ADDRESS)$/,
  /^((HTTPS?|ALL|NO)_PROXY)$/i,
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO)$/,
  /^(SSH_AUTH_SOCK|GIT_SSH_COMMAND|GNUPGHOME)$/,
  /^(NVM_DIR|VOLTA_HOME|PNPM_HOME|PYENV_ROOT|VIRTUAL_ENV|CONDA_PREFIX|CARGO_HOME|RUSTUP_HOME|GOPATH|GOROOT|JAVA_HOME)$/,
  /^(PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|TEMP|TMP|USERNAME|USERPROFILE|(LOCAL)?APPDATA|PROGRAM(DATA|FILES))$/i,
];

function pick(source: Source, keep: (name: string) => boolean): Environment {
  return Object.fromEntries(
    Object.entries(source).flatMap(([name, value]) => (value !== undefined && keep(name) ? [[name, value]] : [])),
  );
}

function isInherited(name: string, entries: readonly CatalogEntry[]): boolean {
  return INHERITED.some((pattern) => pattern.test(name)) || entries.some(({ inherits }) => inherits.test(name));
}

/** All of this process's environment that a job started here could need, whichever agent ends up doing it. */
export function callerEnvironment(config: Config): Environment {
  const scopes = [...Object.values(config.env), ...config.agents.map(({ env }) => env)];
  return pick(
    process.env,
    (name) => isInherited(name, CATALOG) || scopes.some((variables) => variables[name] === null),
  );
}

/** With no keys in it: for finding and installing programs. */
export function plainEnvironment(home: Home, config: Config): Environment {
  return { ...pick(process.env, (name) => isInherited(name, [])), PATH: agentPath(home, config) };
}

/** An agent's whole environment. A job takes after the terminal that started it, any other run after the daemon. */
export function agentEnvironment(
  home: Home,
  config: Config,
  entry: CatalogEntry,
  { env, model }: Partial<Pick<AgentConfig, "env" | "model">>,
  caller?: Environment,
): Environment {
  const variables: Variables = { ...config.env[entry.type], ...env, ...(model && { LLM_MODEL: model }) };
  const inherited = pick(caller ?? process.env, (name) => isInherited(name, [entry]) || variables[name] === null);
  const set = Object.entries(variables).filter((variable): variable is [string, string] => variable[1] !== null);
  return { ...inherited, PATH: agentPath(home, config, caller?.PATH), ...Object.fromEntries(set) };
}
