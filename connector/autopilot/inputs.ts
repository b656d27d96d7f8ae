import type { Environment } from "../runner/environment";
import { agentPath } from "../state/search-path";
import type { Ambient } from "./calls";
import type { Folder, Settings } from "./config/folder";
import { readToken } from "./config/token";
import { type Cli, resolveCli, toolsInOrder } from "./round/clis";
import type { Services } from "./services";
import type { Choices } from "./state";

/** What a round, or the doctor, works from. */
export interface RoundInputs {
  folder: Folder;
  settings: Settings;
  token: string | undefined;
  /** That of the terminal that started it. After a reboot there is only the daemon's. */
  env: Environment | undefined;
  cliOrder: string[] | undefined;
}

/** Reads the config and the token as they are now. */
export function readInputs(folder: Folder, { cliOrder, tokenEnv }: Choices, ambient: Ambient | undefined): RoundInputs {
  const settings = folder.settings();
  const token = readToken(folder, tokenEnv ?? settings.token_env, ambient?.token);
  return { folder, settings, cliOrder, env: ambient?.env, token };
}

/** The CLIs in their order, and where to look for them. */
export function clisFor({ home, config }: Services, inputs: RoundInputs): [clis: Cli[], path: string] {
  const clis = toolsInOrder(inputs.settings, inputs.cliOrder).map((tool) => resolveCli(config(), tool));
  return [clis, agentPath(home, config(), inputs.env?.PATH)];
}
