import { join, relative } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { DrivenRun } from "../../daemon/driven/client";
import { workflowInput, WorkflowName } from "../../protocol";
import { realFolder } from "../../state/folders";
import { Home } from "../../state/home";
import { Settings } from "../../workflows/settings";
import { workspaceToken } from "../calls/choose-backend";
import { checked } from "../input";
import { approver } from "./approve";
import { agentCalls, type Attempt } from "./calls";
import { Execution } from "./execution";
import { CallIds } from "./ids";
import { commandLine, remarkOnInterrupt, reportToCommand, takeDrivingKey } from "./launch";
import { map } from "./map";
import { narrate } from "./narrate";
import { Code, step, thrown } from "./step";
import { StepError } from "./step-error";
import type { Workflow, WorkflowOptions } from "./types";

const ON_THIS_DEVICE =
  "w.invoke and w.think run on this device. MUSTER_TOKEN counts only for invokeAndWait() and think() within w.step.";

const Definition = z.object({ name: WorkflowName, body: Code, options: Settings.strict() });

async function workflowFor(execution: Execution, run: DrivenRun, settings: Settings): Promise<Workflow> {
  const { signal } = run;
  const checkLive = (): void => signal.throwIfAborted();
  const attempt: Attempt = {
    execution,
    run,
    checkLive,
    input: settings.input,
    ids: new CallIds(execution.id),
    startedAt: Date.now(),
  };
  return {
    runId: run.id,
    input: settings.input,
    signal,
    stateDir: execution.stateDir,
    resultsDir: execution.resultsDir,
    ...agentCalls(attempt),
    step: (key, code, options) => step(attempt, key, code, options),
    map: (items, each, options) => map(attempt, items, each, options),
    approve: await approver(attempt),
    log: (text: unknown) => run.record({ type: "notice", level: "info", text: String(text) }),
  };
}

const outputFile = ({ resultsDir }: Execution): string => join(resultsDir, "output.json");

async function carryOut<Result>(
  execution: Execution,
  run: DrivenRun,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const stopped = run.held.then(() => Promise.reject(new Error("The run is over.")));
  const result = await Promise.race([stopped, (async () => work())()]);
  const json = JSON.stringify(result ?? null, null, 2);
  await writeFileAtomic(outputFile(execution), `${json}\n`);
  const output = typeof result === "string" ? result : json;
  await run.end({ status: "completed" }, result === undefined ? "" : output);
  await execution.complete();
  return result;
}

/** Ends the run with the script's error. If it was stopped, that is the cause, and the error only a consequence. */
async function fail(execution: Execution, run: DrivenRun, error: unknown): Promise<unknown> {
  const wasLive = await run.end(thrown(error)).then(
    () => true,
    () => false,
  );
  if (wasLive) return error;
  if ((await run.held)?.status !== "cancelled") {
    return new StepError("interrupted", "The connector stopped. Run the workflow again to go on from here.", run.id);
  }
  await execution.cancelChildrenOf(execution.earlier);
  return new StepError("cancelled", "The workflow was stopped. Run it again to go on from here.", run.id);
}

export async function runWorkflow<Result>(
  givenName: string,
  body: (w: Workflow) => Result | Promise<Result>,
  options: WorkflowOptions,
): Promise<Result> {
  const { name } = checked(Definition, { name: givenName, body, options });
  const settings = { ...options, ...commandLine };
  const home = new Home();
  const execution = new Execution(home, name, realFolder(process.cwd()), commandLine.input);
  // What a workspace starts is a new execution each time, and leaves the folder's unfinished one alone.
  const key = takeDrivingKey();
  const run = await (key ? DrivenRun.join(home, key) : execution.open(settings));
  const narration = key ? undefined : narrate(home, run.id);
  const input = (key && workflowInput(run.prompt)) ?? execution.given ?? settings.input;
  const w = await workflowFor(execution, run, { ...settings, input });
  const last = execution.earlier.at(-1);
  const same = execution.given === commandLine.input ? "" : ", with its input";
  if (last) w.log(`Resuming from the run ${last.slice(0, 8)}${same}. What it completed is not done again.`);
  if (workspaceToken() && !settings.local && !settings.workspace) w.log(ON_THIS_DEVICE);
  const stopListening = key ? undefined : remarkOnInterrupt();
  try {
    return await carryOut(execution, run, () => body(w));
  } catch (error) {
    throw await fail(execution, run, error);
  } finally {
    stopListening?.();
    await narration;
    if (!key) execution.exportJournal(run.id);
    const { status, stdout: output, failure } = execution.records.get(run.id) ?? {};
    if (!key && status === "completed") console.error(`Done. The result is in ${relative(".", outputFile(execution))}`);
    await reportToCommand({ name, runId: run.id, status, output, failure });
  }
}
