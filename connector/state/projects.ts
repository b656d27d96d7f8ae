import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { remoteOf } from "../git/repository";
import { isWithin } from "../policy/paths";
import { configFile, type ProjectConfig } from "./config";
import { ConnectorError } from "./errors";
import { workFolder } from "./folders";
import type { Home } from "./home";

/** What is absent stays as it is, and what is empty is removed. */
export type ProjectSettings = Pick<ProjectConfig, "setup" | "check" | "copy">;

function fileToCopy(folder: string, name: string): string {
  const path = resolve(folder, name);
  if (path === folder || !isWithin(folder, path)) {
    throw new ConnectorError("usage", `--copy names a file within ${folder}, which ${name} is not.`);
  }
  if (!existsSync(path)) throw new ConnectorError("not_found", `There is no ${path} to copy. Create it first.`);
  return relative(folder, path);
}

/** Registering a folder again refreshes its remote, and changes the settings that are given. */
export async function addProject(home: Home, folder: string, settings: ProjectSettings = {}): Promise<ProjectConfig> {
  const path = workFolder(folder);
  const remote = await remoteOf(path);
  const copy = settings.copy?.flatMap((name) => (name.trim() === "" ? [] : fileToCopy(path, name.trim())));
  return configFile(home).update(({ projects }) => {
    const known = projects.find((other) => other.path === path);
    const project: ProjectConfig = known ?? { key: randomUUID(), name: basename(path), path, remote };
    if (!known) projects.push(project);
    project.remote = remote;
    for (const key of ["setup", "check"] as const) {
      const command = settings[key]?.trim();
      if (command !== undefined) project[key] = command === "" ? undefined : command;
    }
    if (copy) project.copy = [...new Set(copy)];
    return project;
  });
}
