import { resolve } from "node:path";
import { expandHome } from "../platform/paths";
import { isWithin } from "../policy/paths";
import { Refusal } from "../protocol/calls";
import { folderAt, initialisedRoot, moved } from "./places";
import type { Plane } from "./plane";

function isAllowed({ allowedRoots, defaultRoot, folder, source }: Plane, path: string): boolean {
  const own = [folder, source, defaultRoot && folderAt(defaultRoot)].flatMap((root) => root ?? []);
  const roots = allowedRoots?.map(folderAt) ?? [...own, ...own.map(initialisedRoot)];
  return roots.some((root) => root && (isWithin(root, path) || isWithin(root, moved(path, folder, source))));
}

/** The repository in which a tool works. Throws a `Refusal` unless it is surely allowed, and initialised. */
export function rootFor(plane: Plane, asked: string | undefined): string {
  const { folder, source } = plane;
  const named = asked ? resolve(folder, expandHome(asked)) : (plane.defaultRoot ?? folder);
  const real = folderAt(named);
  // Whoever works in a worktree and names its project means the worktree.
  const place = real && (isWithin(folder, real) ? real : folderAt(moved(real, source, folder)));
  const root = place && (initialisedRoot(place) ?? initialisedRoot(moved(place, folder, source)));
  if (!place || ![place, root ?? place].every((path) => isAllowed(plane, path))) {
    throw new Refusal(
      "refused",
      `${root ?? named} is not a folder within AgentPlane's allowed roots. The owner can change allowedRoots and defaultRoot.`,
    );
  }
  if (root) return root;
  throw new Refusal("not_found", `AgentPlane is not initialised in ${place}. To set it up, run there: agentplane init`);
}
