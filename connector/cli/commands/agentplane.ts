import { resolve } from "node:path";
import * as z from "zod";
import { findProgram } from "../../agentplane/execute";
import { initialisedRoot } from "../../agentplane/places";
import { isUsableBin } from "../../agentplane/plane";
import { AgentPlaneSettings } from "../../agentplane/settings";
import { reloadDaemon } from "../../daemon/launch";
import { expandHome } from "../../platform/paths";
import { MODE_SUMMARIES } from "../../protocol";
import { planeIn, projectAround } from "../../runner/agentplane";
import { plainEnvironment } from "../../runner/environment";
import { configFile } from "../../state/config";
import { ConnectorError, validated } from "../../state/errors";
import { realFolder } from "../../state/folders";
import { rememberPath } from "../../state/search-path";
import type { Invocation } from "../invocation";
import { mark, table } from "../terminal";
import { projectNamed } from "./projects";

type Call = Invocation<{ project?: string }>;
type Name = keyof AgentPlaneSettings;

const NAMES = AgentPlaneSettings.keyof().options;
const folder = (typed: string): string => realFolder(expandHome(typed));

const FROM_TEXT: Record<Name, (typed: string) => unknown> = {
  agentplaneBin: (typed) => (isUsableBin(typed) ? typed : resolve(expandHome(typed))),
  defaultRoot: folder,
  allowedRoots: folder,
  mutationMode: (typed) => typed.toLowerCase(),
  injectPromptGuidance: (typed) => z.stringbool().safeParse(typed).data ?? typed,
  commandTimeoutMs: (typed) => (/^\d+$/.test(typed) ? Number(typed) : typed),
};

function settingNamed(typed = ""): Name {
  const name = NAMES.find((known) => known.toLowerCase() === typed.replace(/[\s_-]/g, "").toLowerCase());
  if (name) return name;
  throw new ConnectorError("usage", `There is no setting ${typed}. The settings are: ${NAMES.join(", ")}`);
}

export async function show({ home, terminal, options }: Call): Promise<void> {
  const config = configFile(home).read();
  const path = realFolder(options.project ? projectNamed(config, options.project).path : ".");
  const project = projectAround(config, path);
  const plane = planeIn(config, path);
  const program = await findProgram(plane, plainEnvironment(home, config));
  const initialised = [plane.folder, plane.source].some(initialisedRoot);
  const originOf = (name: Name): string => {
    if (project && name in (project.agentplane ?? {})) return `project ${project.name}`;
    return name in (config.agentplane ?? {}) ? "device" : "default";
  };
  const rows = NAMES.map((name) => [
    name,
    [plane[name] ?? "the run's folder"].flat().join(", ") || "none",
    originOf(name),
  ]);
  const settings = Object.fromEntries(NAMES.map((name) => [name, plane[name] ?? null]));
  terminal.result({ path, project: project?.name ?? null, settings, installed: program !== null, initialised }, [
    `In ${path}: ${MODE_SUMMARIES[plane.mutationMode]}\n`,
    table(["Setting", "Value", "From"], rows),
    "",
    program
      ? `${mark.good} ${program}`
      : `${mark.warning} ${plane.agentplaneBin} was not found. Install it, or set agentplaneBin.`,
    initialised ? `${mark.good} Initialised here.` : `${mark.off} Not initialised here. To do so: agentplane init`,
  ]);
}

async function save(call: Call, name: Name, value: unknown): Promise<void> {
  const { home, terminal, options } = call;
  await configFile(home).update((config) => {
    const level = options.project === undefined ? config : projectNamed(config, options.project);
    const entries = Object.entries<unknown>({ ...level.agentplane, [name]: value }).filter(
      ([, given]) => given !== undefined,
    );
    level.agentplane = entries.length > 0 ? validated(AgentPlaneSettings, Object.fromEntries(entries)) : undefined;
  });
  await rememberPath(home);
  await reloadDaemon(home);
  terminal.say(`${mark.good} Saved. Runs that start from now on follow it.\n`);
  await show(call);
}

export function set(call: Call): Promise<void> {
  const [typed, ...words] = call.args;
  const name = settingNamed(typed);
  if (name !== "allowedRoots" && words.length > 1) throw new ConnectorError("usage", `${name} takes one value.`);
  const values = words.map((word) => FROM_TEXT[name](word.trim()));
  return save(call, name, name === "allowedRoots" ? values : values[0]);
}

export function unset(call: Call): Promise<void> {
  return save(call, settingNamed(call.args[0]), undefined);
}
