import { callerEnvironment, type Environment } from "../runner/environment";
import { agentPath } from "../state/search-path";
import type { Ambient } from "./calls";
import type { Folder, Settings } from "./config/folder";
import { readToken } from "./config/token";
import { Clone } from "./repository/clone";
import { Remote } from "./repository/remote";
import { Bench, type TestRun } from "./round/bench";
import { type Cli, resolveCli, toolsInOrder } from "./round/clis";
import { Crew, type Services } from "./round/crew";
import type { RoundParts } from "./round/round";
import { type Choices, statePath } from "./state";

/** What a round, or the doctor, works from. */
export interface Charter {
  folder: Folder;
  settings: Settings;
  token: string | undefined;
  /** That of the terminal that started it. After a reboot there is only the daemon's. */
  env: Environment | undefined;
  cliOrder: string[] | undefined;
}

/** Reads the config and the token as they are now. */
export function charterFor(folder: Folder, { cliOrder, tokenEnv }: Choices, ambient: Ambient | undefined): Charter {
  const settings = folder.settings();
  const token = readToken(folder, tokenEnv ?? settings.token_env, ambient?.token);
  return { folder, settings, cliOrder, env: ambient?.env, token };
}

/** The CLIs in their order, and where to look for them. */
export function clisFor({ home, config }: Services, charter: Charter): [clis: Cli[], path: string] {
  const clis = toolsInOrder(charter.settings, charter.cliOrder).map((tool) => resolveCli(config(), tool));
  return [clis, agentPath(home, config(), charter.env?.PATH)];
}

/** `place` is a folder of the connector's, for the clone. */
export async function openWorkshop(
  services: Services,
  { folder, settings, token, env = callerEnvironment(services.config()) }: Charter,
  site: { place: string; parent?: string; signal: AbortSignal; measurements: Map<string, TestRun> },
): Promise<Pick<RoundParts, "clone" | "remote" | "crew" | "bench">> {
  const { place, parent, signal, measurements } = site;
  const closed = [folder.envFile, folder.config.path, statePath(folder), folder.log()];
  const clone = await Clone.open(place, settings);
  const crew = new Crew(services, { parent, signal, env, gitToken: token, closed });
  const remote = new Remote(clone, settings, { token, env, signal });
  return { clone, crew, remote, bench: new Bench(place, settings, clone, crew, measurements) };
}
