import { isWithin } from "../policy/paths";
import type { JobRequest, JobSpec } from "../runner/jobs/spec";
import type { Run } from "../runner/run";
import type { Runner } from "../runner/runner";
import { inherited } from "../runner/terms";
import { ConnectorError } from "../state/errors";

const MAX_DEPTH = 3;

function parentFor(runner: Runner, job: JobRequest, token: string): Run {
  const parent = runner.withToken(token);
  if (!parent?.policy) throw new ConnectorError("refused", "The run that asks for this job is over.");
  // It has no tools, and so neither a folder nor children.
  if (job.kind === "think") return parent;
  if (job.safety === false && parent.policy.safety !== false && !parent.isOwnersScript) {
    throw new ConnectorError("refused", "Only the device's owner can pass safety: false, and never an agent.");
  }
  if (parent.ancestors.length >= MAX_DEPTH) {
    throw new ConnectorError("refused", `Jobs may start jobs only ${MAX_DEPTH} deep. Do this one yourself.`);
  }
  if (!parent.isOwnersScript && !isWithin(parent.policy.root, job.cwd)) {
    throw new ConnectorError("refused", `A job that an agent starts must work within ${parent.policy.root}.`);
  }
  return parent;
}

/** Holds a job to the terms of the run whose token asks for it, if one does. Throws if that run may not start it. */
export function admit(
  runner: Runner,
  job: JobRequest,
  token: string | undefined,
): { spec: JobSpec; parent: Run | undefined } {
  const parent = token === undefined ? undefined : parentFor(runner, job, token);
  const spec = {
    byOwner: parent?.byOwner ?? true,
    ...job,
    ...(parent?.policy && !parent.isOwnersScript ? inherited(parent.policy, job) : { root: job.cwd }),
    createdAt: Date.now(),
    parentId: parent?.order.id,
    deviceId: parent ? parent.order.deviceId : job.deviceId,
  };
  return { spec, parent };
}
