import type { JobRequest } from "../runner/jobs/spec";
import type { RunOrder } from "../runner/order";
import type { Runner } from "../runner/runner";
import type { Config } from "../state/config";
import type { Home } from "../state/home";

/** What the daemon lends its autopilots. */
export interface Services {
  home: Home;
  runner: Runner;
  config: () => Config;
  /** Starts a run, as a child of the one whose token is given. */
  startWork: (job: JobRequest, token: string | undefined, order: Partial<RunOrder>) => void;
}
