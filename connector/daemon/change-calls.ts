import type { CallHandlers, CHANGE_CALLS } from "../protocol";
import { ConnectorError } from "../state/errors";

export function changeCalls(): CallHandlers<typeof CHANGE_CALLS> {
  const refuse = (): never => {
    throw new ConnectorError("not_found", "The device has no record of this run's changes.");
  };
  return {
    changeState: refuse,
    commitChanges: refuse,
    pushChanges: refuse,
    openPullRequest: refuse,
    revertRun: refuse,
  };
}
