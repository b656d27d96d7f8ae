import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { remoteOf } from "../git/repository";
import { configFile, type ProjectConfig } from "./config";
import { workFolder } from "./folders";
import type { Home } from "./home";

/** Registering a folder again only refreshes its remote. */
export async function addProject(home: Home, folder: string): Promise<ProjectConfig> {
  const path = workFolder(folder);
  const remote = await remoteOf(path);
  return configFile(home).update(({ projects }) => {
    const known = projects.find((project) => project.path === path);
    if (known) return Object.assign(known, { remote });
    const project = { key: randomUUID(), name: basename(path), path, remote };
    projects.push(project);
    return project;
  });
}
