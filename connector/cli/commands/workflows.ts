import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { constants } from "node:os";
import { parse } from "node:path";
import { scriptArguments } from "../../daemon/driven/registered";
import { reloadDaemon } from "../../daemon/launch";
import { WorkflowName } from "../../protocol";
import { configFile } from "../../state/config";
import { ConnectorError, messageOf } from "../../state/errors";
import { workFolder } from "../../state/folders";
import { SETTINGS_VARIABLE, type Settings } from "../../workflows/settings";
import { examples } from "../../workflows/skills";
import type { Invocation } from "../invocation";
import { colors, hint, mark } from "../terminal";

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

function parseInput(json: string | undefined): unknown {
  try {
    return json === undefined ? undefined : JSON.parse(json);
  } catch (error) {
    throw new ConnectorError("usage", `--input must be JSON, as in '{"topic": "caching"}'. ${messageOf(error)}`);
  }
}

export function showExamples({ terminal, args: [wanted] }: Invocation): void {
  const all = examples();
  if (wanted === undefined) {
    const entries = all.map(
      ({ name, description }) => `${colors.bold(name)}\n  ${description.replace(/ Use it .*/, "")}`,
    );
    const next = `\nRun one: ${hint("workflows run NAME")}\nCopy one: ${hint("workflows examples NAME > mine.mjs")}`;
    terminal.result(all, [...entries, next]);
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
}: Invocation<Omit<Settings, "input"> & { input?: string }>): Promise<void> {
  const settings: Settings = { fresh, workspace, local, input: parseInput(input) };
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
  terminal.result(
    { name, path: file, cwd },
    `${mark.good} You can now start ${name} from a workspace, under Automations. It runs in ${cwd}.`,
  );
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
