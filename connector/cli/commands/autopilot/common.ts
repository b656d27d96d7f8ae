import { dirname } from "node:path";
import type { Ambient } from "../../../autopilot/calls";
import type { Folder } from "../../../autopilot/config/folder";
import { CliName } from "../../../autopilot/config/schema";
import { DEFAULT_TOKEN_VARIABLE } from "../../../autopilot/config/token";
import { readState } from "../../../autopilot/state";
import { ensureDaemon } from "../../../daemon/launch";
import type { LOCAL_CALLS } from "../../../daemon/local/calls";
import { daemonClient, daemonStatus } from "../../../daemon/local/client";
import { type Caller, Refusal } from "../../../protocol";
import { callerEnvironment } from "../../../runner/environment";
import { configFile, VariableName } from "../../../state/config";
import { ConnectorError } from "../../../state/errors";
import { Home } from "../../../state/home";
import { rememberPath } from "../../../state/search-path";
import type { Handler } from "../../invocation";

export const EXIT_CODES = { config: 2, token: 3, paused: 4, no_cli: 5, agent_missing: 5 };

/** Under `autopilot` a broken config exits with 2, as wrong usage does, since 3 is for the token. */
export function command<Options>(handler: Handler<Options>): Handler<Options> {
  return async (invocation) => {
    try {
      await handler(invocation);
    } catch (error) {
      if (error instanceof Refusal) process.exitCode = (EXIT_CODES as Record<string, number>)[String(error.code)];
      throw error;
    }
  };
}

export function cliName(given: string): string {
  const name = CliName.safeParse(given).data;
  if (name) return name;
  throw new ConnectorError("config", `"${given}" is no name of a CLI.`);
}

/** The name is not repeated, as it may be the token itself. */
export function tokenVariable(given: string | undefined): string | undefined {
  if (given === undefined || (VariableName.safeParse(given).success && !/^(gh[a-z]|github_pat)_/.test(given)))
    return given;
  throw new ConnectorError("usage", "--token-env takes the name of a variable, such as GITHUB_TOKEN.");
}

const taken = new Map<string, string | undefined>();

/** Takes the token out of this process's environment, so that a daemon started from here has none to pass on. */
function takeToken(name = DEFAULT_TOKEN_VARIABLE): string | undefined {
  if (!taken.has(name)) taken.set(name, process.env[name]);
  Reflect.deleteProperty(process.env, name);
  return taken.get(name);
}

/** Starts the daemon if need be. Refuses a folder that another connector has. */
export async function reachDaemon(
  home: Home,
  folder: Folder,
  tokenEnv: string | undefined,
): Promise<{ call: Caller<typeof LOCAL_CALLS>; config: string; ambient: Ambient }> {
  const state = readState(folder);
  const isOthers = state && state.home !== home.root && dirname(state.config) === folder.path;
  if (isOthers && (await daemonStatus(new Home(state.home)))) {
    throw new ConnectorError("conflict", `The connector in ${state.home} has this folder. Use that one, or stop it.`);
  }
  const token = takeToken(tokenEnv);
  await rememberPath(home);
  await ensureDaemon(home);
  const ambient = { token, env: callerEnvironment(configFile(home).read()) };
  return { call: daemonClient(home), config: folder.config.path, ambient };
}
