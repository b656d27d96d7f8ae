import { randomUUID } from "node:crypto";
import { RunFailure } from "../../drivers/failure";
import { takeSnapshot } from "../../git/snapshot";
import { judge } from "../../policy/judge";
import type { ClaimedRun, Outcome } from "../../protocol";
import type { Config } from "../../state/config";
import type { Home } from "../../state/home";
import type { Environment } from "../environment";
import type { JobSpec } from "../jobs/spec";
import type { RunOrder } from "../order";
import { planFor, projectFor } from "../setup";
import { inherited } from "../terms";
import type { Workplace } from "../work";
import { type CommandOptions, runCommand, shellCall } from "./command";
import { openCheckout } from "./records";

/** The command runs code that an agent wrote, so it passes the gate of that agent's shell. */
export async function runCheck(
  home: Home,
  command: string,
  env: Environment,
  place: Workplace,
  options?: CommandOptions,
): Promise<Outcome> {
  const { recorder, gate, cwd } = place;
  const call = shellCall(command, "Check");
  recorder.record({ type: "tool_call", call });
  const { decision, note = "" } = await gate.permit(call);
  if (decision === "deny") {
    recorder.record({ type: "tool_result", callId: call.id, ok: false, output: note });
    throw new RunFailure(
      "policy",
      `The check was denied. ${note}`.trim(),
      "It needs the same permission as the agent's shell.",
    );
  }
  const checkout = await openCheckout(home, cwd);
  const tree = checkout ? (await takeSnapshot(checkout)).tree : null;
  const { exitCode, output } = await runCommand(home, command, env, place, options);
  recorder.record({ type: "tool_result", callId: call.id, ok: exitCode === 0, output: "" });
  recorder.record({ type: "check", command, tree, exitCode, output });
  if (exitCode === 0) return { status: "completed", exitCode };
  const message = exitCode === null ? "The check was stopped." : `The check exited with code ${exitCode}.`;
  const failure = { reason: "check_failed" as const, message, remedy: "Read its output, and have the cause fixed." };
  return { status: "failed", failure, exitCode: exitCode ?? undefined };
}

/** Makes a workspace's order a check, with the device's own command. */
export function asCheck(home: Home, config: () => Config, order: RunOrder): RunOrder {
  return {
    ...order,
    async work(place) {
      const [{ env }] = planFor(home, config(), order, place.request).agents;
      const command = projectFor(config(), order)?.check;
      if (command) return runCheck(home, command, env, place);
      const remedy = "Set one in its folder: agent-connector projects add --check COMMAND";
      throw new RunFailure("project_missing", "The project has no check on this device.", remedy);
    },
  };
}

/** The check that follows a run which changed files, if the project has one that would run unasked. */
export function checkAfter(home: Home, config: Config, order: RunOrder, request: ClaimedRun): RunOrder | undefined {
  const command = projectFor(config, order)?.check;
  if (!command) return undefined;
  const { policy, agents } = planFor(home, config, order, request);
  const [{ env, cwd, entry }] = agents;
  if (judge(shellCall(command, "Check"), policy, cwd).action !== "allow") return undefined;
  const { agent, deviceId } = order;
  const job: JobSpec = {
    id: randomUUID(),
    kind: "check",
    parentId: order.id,
    deviceId,
    createdAt: Date.now(),
    client: entry.type,
    agent: order.job ? order.job.agent : agent,
    args: [],
    prompt: "Run the project's check.",
    cwd,
    env: order.job?.env ?? {},
    byOwner: request.byOwner,
    ...inherited(policy, {}),
  };
  return {
    id: job.id,
    deviceId,
    agent,
    job,
    claim: () => Promise.resolve({ ...request, prompt: job.prompt, thread: null }),
    work: (place) => runCheck(home, command, env, place),
  };
}
