import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { agentFilesIn } from "../catalog/own-files";
import { isFolder } from "../platform/files";
import { homeIn } from "../platform/paths";
import { locate } from "../policy/paths";
import type { Policy } from "../policy/policy";
import { type ClaimedRun, combineLevels, strictest, type Terms } from "../protocol";
import type { Config } from "../state/config";
import type { Home } from "../state/home";
import type { JobSpec } from "./jobs/spec";

/** A job that a run started has that run's terms in its spec. The device's rules hold for every run. */
export function termsFor(
  { policy: device }: Config,
  job: Pick<JobSpec, "preset" | "rules"> | undefined,
  { levels, byOwner }: Pick<ClaimedRun, "levels" | "byOwner">,
): Terms {
  if (!job) return combineLevels({ ...levels, device }, byOwner);
  return { preset: job.preset ?? device.owner ?? "auto", rules: [...device.rules, ...(job.rules ?? [])] };
}

/** As far as the device knows before it has claimed the run, and heard the server's levels. */
export function isSurelyReadOnly(config: Config, job: JobSpec | undefined): boolean {
  return [true, false].every((byOwner) => termsFor(config, job, { byOwner }).preset === "read-only");
}

/** The policy of a run in the real folder `root`. `env` is that of the terminal that started it, if one did. */
export function policyFor(
  home: Home,
  config: Config,
  terms: Terms,
  root: string,
  env: Record<string, string> = {},
): Policy {
  const scopes = [process.env, env, ...Object.values(config.env), ...config.agents.map((agent) => agent.env)];
  const found = scopes.map((scope) => agentFilesIn(homeIn(scope), scope));
  const real = (path: string): string => locate(root, path) ?? path;
  const all = (kind: keyof Policy["agentFiles"]): string[] =>
    [...new Set(found.flatMap((files) => files[kind]))].map(real);
  return {
    ...terms,
    root,
    readable: [],
    temporary: [env.TMPDIR ?? tmpdir(), "/tmp"].filter(isFolder).map(real),
    userHome: real(homeIn(env)),
    connectorHome: realpathSync.native(home.folder()),
    agentFiles: { settings: all("settings"), credentials: all("credentials"), notes: all("notes") },
    scripts: config.workflows.map(({ file }) => real(file)),
  };
}

/** What a job gets from the run that starts it. It may ask for less, never for more. */
export function inherited(
  parent: Policy,
  job: Pick<JobSpec, "preset" | "safety" | "tools">,
): Pick<JobSpec, "preset" | "rules" | "root" | "source" | "safety" | "tools"> {
  return {
    preset: strictest(parent.preset, job.preset),
    rules: parent.rules,
    root: parent.root,
    source: parent.source,
    safety: parent.safety !== false || job.safety !== false,
    tools: parent.tools !== false && job.tools !== false,
  };
}
