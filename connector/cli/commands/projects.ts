import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { ensureDaemon, reloadDaemon } from "../../daemon/launch";
import { daemonClient } from "../../daemon/local/client";
import { isFolder } from "../../platform/files";
import { type Config, configFile, type ProjectConfig } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import { addProject, type ProjectSettings } from "../../state/projects";
import type { Invocation } from "../invocation";
import { hint, mark, shortPath, table } from "../terminal";

export async function add({
  home,
  terminal,
  args: [folder = "."],
  options,
}: Invocation<ProjectSettings>): Promise<void> {
  const project = await addProject(home, folder, options);
  await reloadDaemon(home);
  const settings = { Setup: project.setup, Check: project.check, Copy: project.copy?.join(", ") };
  terminal.result(project, [
    `${mark.good} Threads can now work in ${project.name} (${project.path}).`,
    ...Object.entries(settings).flatMap(([name, value]) => (value ? `  ${name.padEnd(6)} ${value}` : [])),
  ]);
}

export async function clean({ home, terminal }: Invocation): Promise<void> {
  await ensureDaemon(home);
  const report = await daemonClient(home)("tidyWorktrees", null);
  const lines = report.map(({ folder, branch, keptBecause }) =>
    keptBecause ? `Kept ${branch} in ${folder}: ${keptBecause}.` : `${mark.good} Removed ${branch} and its worktree.`,
  );
  terminal.result(report, lines.length > 0 ? lines : "No thread has a worktree here.");
}

export function list({ home, terminal }: Invocation): void {
  const { projects } = configFile(home).read();
  const rows = projects.map(({ name, path, remote, check }) => [name, shortPath(path), remote ?? "", check ?? ""]);
  const empty = `No projects yet. In a checkout, run: ${hint("projects add")}`;
  terminal.result(projects, rows.length > 0 ? table(["Project", "Folder", "Remote", "Check"], rows) : empty);
}

/** By its folder, or by its name where no other has that. */
export function projectNamed({ projects }: Config, wanted: string): ProjectConfig {
  const path = isFolder(wanted) ? realpathSync.native(wanted) : resolve(wanted);
  const named = projects.filter(({ name }) => name === wanted);
  const project = projects.find((other) => other.path === path) ?? (named.length === 1 ? named[0] : undefined);
  if (project) return project;
  throw new ConnectorError("not_found", `${path} is not a project. Name a folder from: agent-connector projects list`);
}

export async function remove({ home, terminal, args: [wanted = "."] }: Invocation): Promise<void> {
  const removed = await configFile(home).update((config) => {
    const project = projectNamed(config, wanted);
    config.projects = config.projects.filter((other) => other !== project);
    return project;
  });
  await reloadDaemon(home);
  terminal.result(removed, `${mark.good} ${removed.name} is no longer a project. Its files are untouched.`);
}
