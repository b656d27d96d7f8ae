import { inMainCheckout } from "../agentplane/places";
import { type Plane, planeFor } from "../agentplane/plane";
import { isWithin } from "../policy/paths";
import type { Config, ProjectConfig } from "../state/config";

/** The innermost project that holds the folder, or that it is a worktree of. */
export function projectAround({ projects }: Config, folder: string): ProjectConfig | undefined {
  const innermostFirst = projects.toSorted((a, b) => b.path.length - a.path.length);
  return [folder, inMainCheckout(folder)].flatMap((place) =>
    innermostFirst.filter(({ path }) => isWithin(path, place)),
  )[0];
}

/** For a run in `folder`, which is `source` or a worktree of it. A project's settings go before the device's. */
export function planeIn(config: Config, folder: string, source = folder): Plane {
  const settings = { ...config.agentplane, ...projectAround(config, source)?.agentplane };
  return planeFor(settings, folder, source === folder ? undefined : source);
}
