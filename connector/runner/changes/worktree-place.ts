import { realpathSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { topOf } from "../../git/checkout";
import { branchName } from "../../git/worktree";
import { sha256 } from "../../platform/digest";
import { isFolder } from "../../platform/files";
import type { ProjectConfig } from "../../state/config";
import type { Home } from "../../state/home";
import type { RunOrder } from "../order";

export interface WorktreePlace {
  /** The owner's folder, and what corresponds to it in the worktree. */
  source: string;
  folder: string;
  top: string;
  /** What its branch is called, unless it has one already. */
  branch: string;
  project: ProjectConfig | undefined;
}

/** Where a thread's worktree is or will be. A folder that is no project has one only if it is a whole repository. */
export function worktreePlace(
  home: Home,
  { deviceId, threadId, worktree }: RunOrder,
  source: string | undefined,
  project: ProjectConfig | undefined,
): WorktreePlace | undefined {
  if (!worktree || !threadId || !source || !isFolder(source)) return undefined;
  const repository = topOf(source);
  if (!repository || (!project && repository !== source)) return undefined;
  const id = sha256(JSON.stringify([deviceId, threadId, source])).slice(0, 8);
  const top = join(realpathSync.native(home.folder("worktrees")), `${basename(repository)}-${id}`);
  return {
    source,
    top,
    folder: join(top, relative(repository, source)),
    branch: branchName(worktree.title, id),
    project,
  };
}
