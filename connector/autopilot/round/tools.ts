import { callerEnvironment } from "../../runner/environment";
import type { RoundInputs } from "../inputs";
import { Clone } from "../repository/clone";
import { Remote } from "../repository/remote";
import type { Services } from "../services";
import { statePath } from "../state";
import { ChildRuns } from "./child-runs";
import { Tester, type TestRun } from "./tester";

/** What a round, or the doctor, works with. */
export interface RoundTools {
  clone: Clone;
  remote: Remote;
  children: ChildRuns;
  tester: Tester;
}

/** `place` is a folder of the connector's, for the clone. */
export async function openRoundTools(
  services: Services,
  { folder, settings, token, env = callerEnvironment(services.config()) }: RoundInputs,
  site: { place: string; parent?: string; signal: AbortSignal; measurements: Map<string, TestRun> },
): Promise<RoundTools> {
  const { place, parent, signal, measurements } = site;
  const closed = [folder.envFile, folder.config.path, statePath(folder), folder.log()];
  const clone = await Clone.open(place, settings);
  const children = new ChildRuns(services, { parent, signal, env, gitToken: token, closed });
  const remote = new Remote(clone, settings, { token, env, signal });
  return { clone, children, remote, tester: new Tester(place, settings, clone, children, measurements) };
}
