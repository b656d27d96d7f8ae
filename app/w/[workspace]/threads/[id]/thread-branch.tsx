import { GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import type { ThreadDetails } from "../../../../_lib/api";
import { buttonClass } from "../../../../_ui/button";
import { LazyLink } from "../../../../_ui/lazy-link";
import { useWorkspace } from "../../_shell/workspace";

/** The branch that the thread's latest changes are on, which leads to their review. */
export function ThreadBranch({ thread: { latestChange } }: { thread: ThreadDetails }): ReactNode {
  const { base } = useWorkspace();
  if (!latestChange) return null;
  const { runId, branch, worktree } = latestChange;
  return (
    <LazyLink
      href={`${base}/runs/${runId}/changes`}
      title={`Review the latest changes, made in ${worktree ? "this thread’s worktree" : "the owner’s checkout"}`}
      className={buttonClass({ variant: "ghost", size: "small" })}
    >
      <GitBranch /> <span className="max-w-64 truncate max-sm:max-w-24">{branch ?? "No branch"}</span>
    </LazyLink>
  );
}
