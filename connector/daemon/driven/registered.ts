import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { RunFailure } from "../../drivers/failure";
import { packageFile } from "../../platform/paths";
import { clip, MAX_TOOL_OUTPUT_CHARS, type Outcome, WORKFLOW_PREFIX } from "../../protocol";
import { callerEnvironment, plainEnvironment } from "../../runner/environment";
import type { RunOrder } from "../../runner/order";
import type { Config } from "../../state/config";
import { type Home, RUN_VARIABLE } from "../../state/home";
import { DRIVING_VARIABLE } from "./calls";
import type { DrivenRegistry } from "./registry";
import type { DrivenSession } from "./session";

/** How long a script gets to finish up once its workflow is over. */
const EXIT_WITHIN_MS = 3000;

/** Node's arguments for a script, which then finds this package even if it has none of its own. */
export function scriptArguments(file: string): string[] {
  return ["--import", pathToFileURL(packageFile("dist/script-loader.js")).href, file];
}

async function runScript(home: Home, config: Config, file: string, session: DrivenSession): Promise<Outcome> {
  const { spawnAgent } = await import("../../drivers/agent-process");
  const { cwd, recorder } = session.workplace;
  const env = {
    ...callerEnvironment(config),
    ...plainEnvironment(home, config),
    AGENT_CONNECTOR_HOME: home.root,
    [RUN_VARIABLE]: session.handle.token,
    [DRIVING_VARIABLE]: session.handle.key,
  };
  const program = { command: process.execPath, args: scriptArguments(file), env };
  const script = await spawnAgent({ program, cwd, tag: randomUUID() });
  script.stdin.end();
  createInterface({ input: script.stdout }).on("line", (line) => {
    if (line.trim()) recorder.record({ type: "notice", level: "info", text: clip(line, MAX_TOOL_OUTPUT_CHARS) });
  });
  await Promise.race([script.ended, session.released.then(() => sleep(EXIT_WITHIN_MS, null, { ref: false }))]);
  await script.close();
  if (session.reported ?? session.isHeld) return { ...session.outcome, stderr: script.exit.stderr };
  const { exitCode, stderr = "" } = script.exit;
  const message = `The script ended without calling workflow().\n${stderr}`.trim();
  const failure = {
    reason: "script_error" as const,
    message,
    remedy: "Try it there: agent-connector workflows run FILE",
  };
  return { status: "failed", failure, exitCode };
}

/** The part of an order that runs a registered workflow. The workspace gives a name; the file is the device's choice. */
export function registeredWorkflow(
  { home, driven, config }: { home: Home; driven: DrivenRegistry; config: () => Config },
  { id, agent }: Pick<RunOrder, "id" | "agent">,
): Partial<RunOrder> {
  const workflow = config().workflows.find(({ name }) => WORKFLOW_PREFIX + name === agent);
  return {
    thread: undefined,
    folder: workflow?.cwd ?? home.root,
    ...driven.drive(id, async (session) => {
      if (workflow && existsSync(workflow.file)) return runScript(home, config(), workflow.file, session);
      const remedy = "Register it there again: agent-connector workflows add FILE";
      throw new RunFailure("project_missing", "The device no longer has this workflow.", remedy);
    }),
  };
}
