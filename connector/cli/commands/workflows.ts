import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { constants } from "node:os";
import { parse } from "node:path";
import { scriptArguments } from "../../daemon/driven/registered";
import { reloadDaemon } from "../../daemon/launch";
import { WorkflowName } from "../../protocol";
import { configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import { workFolder } from "../../state/folders";
import { activePairings } from "../../state/pairings";
import { readInput } from "../../workflows/input";
import { type Flags, SETTINGS_VARIABLE } from "../../workflows/settings";
import { examples, gistOf } from "../../workflows/skills";
import type { Invocation } from "../invocation";
import { hint, mark, table } from "../terminal";

/** A file, or else one of `known` by its name. */
function scriptFile(given: string, known: { name: string; path: string }[]): string {
  if (statSync(given, { throwIfNoEntry: false })?.isFile()) return realpathSync.native(given);
  const named = known.find(({ name }) => name === given.trim().toLowerCase());
  if (named) return named.path;
  throw new ConnectorError(
    "not_found",
    `${given} is neither a file nor an example. See: agent-connector workflows examples`,
  );
}

export function showExamples({ terminal, args: [wanted] }: Invocation): void {
  const all = examples();
  if (wanted === undefined) {
    const rows = all.map(({ name, description }) => [name, gistOf(description)]);
    const next = `\nRun one:  ${hint("workflows run NAME")}\nCopy one: ${hint("workflows examples NAME > mine.mjs")}`;
    terminal.result(all, [table(["Example", "What it does"], rows), next]);
    return;
  }
  const example = all.find(({ name }) => name === wanted.trim().toLowerCase());
  if (!example) {
    throw new ConnectorError(
      "not_found",
      `There is no example ${wanted}. Choose from: ${all.map(({ name }) => name).join(", ")}`,
    );
  }
  const script = readFileSync(example.path, "utf8");
  terminal.result({ ...example, script }, script.trimEnd());
}

export async function run({
  terminal,
  args: [given = "", ...rest],
  passedOn,
  options: { fresh, input, workspace, local, json },
}: Invocation<Flags>): Promise<void> {
  // The script reads it again, since a file may be too large for a variable.
  if (input !== undefined) readInput(input);
  const settings = { fresh, workspace, local, input };
  const script = spawn(process.execPath, [...scriptArguments(scriptFile(given, examples())), ...rest, ...passedOn], {
    env: { ...process.env, [SETTINGS_VARIABLE]: JSON.stringify(settings) },
    // With --json, stdout is kept for the result. The channel carries that, and tells the script when this process is gone.
    stdio: ["inherit", json ? 2 : "inherit", "inherit", "ipc"],
  });
  const workflows: unknown[] = [];
  script.on("message", (report) => workflows.push(report));
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => script.kill(signal));
  await once(script, "close");
  process.exitCode = script.signalCode ? 128 + constants.signals[script.signalCode] : (script.exitCode ?? 1);
  terminal.result({ exitCode: process.exitCode, workflows });
}

export async function add({
  home,
  terminal,
  args: [given = ""],
  options,
}: Invocation<{ name?: string; cwd?: string }>): Promise<void> {
  const file = scriptFile(given, examples());
  const name = WorkflowName.safeParse(options.name ?? parse(file).name.replace(/[\s.]+/g, "-")).data;
  if (!name) throw new ConnectorError("usage", "Give it a name of letters, digits and dashes, with --name.");
  const cwd = workFolder(options.cwd ?? process.cwd());
  await configFile(home).update((config) => {
    if (config.workflows.some((other) => other.name === name && other.file !== file)) {
      const remedy = `Choose another with --name, or first run: agent-connector workflows remove ${name}`;
      throw new ConnectorError("conflict", `Another file has the name ${name}. ${remedy}`);
    }
    config.workflows = [...config.workflows.filter((other) => other.name !== name), { name, file, cwd }];
  });
  await reloadDaemon(home);
  const pairings = activePairings(home);
  terminal.result({ name, path: file, cwd }, [
    `${mark.good} Registered ${name}. It runs in ${cwd}`,
    ...(pairings.length > 0
      ? pairings.map(({ server, workspace }) => `Start or schedule it: ${server}/w/${workspace.slug}/automations`)
      : ["To start or schedule it, pair this device: in Muster, open Devices → Connect a device."]),
  ]);
}

export async function remove({ home, terminal, args: [wanted = ""] }: Invocation): Promise<void> {
  const name = wanted.trim().toLowerCase();
  await configFile(home).update((config) => {
    if (!config.workflows.some((other) => other.name === name)) {
      throw new ConnectorError("not_found", `${name} is not registered. See: agent-connector workflows list`);
    }
    config.workflows = config.workflows.filter((other) => other.name !== name);
  });
  await reloadDaemon(home);
  terminal.result({ name }, `${mark.good} ${name} is no longer registered. Its files are untouched.`);
}
