import { useQuery } from "@tanstack/react-query";
import { FileDiff, GitBranch, GitCommitHorizontal, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { FileLine, LineCounts } from "../../../../_diff/file-label";
import { api, type Run } from "../../../../_lib/api";
import { plural, shortId } from "../../../../_lib/format";
import { CheckVerdict } from "../../../../_run/check";
import { buttonClass } from "../../../../_ui/button";
import { LazyLink } from "../../../../_ui/lazy-link";
import { useWorkspace } from "../../_shell/workspace";

/** As many as the server's outline has. Their room is kept while it loads. */
const LISTED_FILES = 4;
const FACT = "flex min-w-0 items-center gap-1.5 [&_svg]:size-3.5";

/** What a run changed, in brief. No patch is read until the review is opened. */
export function ChangeCard({ runId, change }: { runId: string; change: NonNullable<Run["change"]> }): ReactNode {
  const href = `${useWorkspace().base}/runs/${runId}/changes`;
  const { data } = useQuery(api.changes.get.queryOptions({ runId }));
  const listed = Math.min(change.fileCount, LISTED_FILES);
  const check = data?.checks.find(({ result }) => result?.tree === data.after) ?? data?.checks[0];
  const commit = data?.actions.find(({ kind }) => kind === "commit")?.commit;

  return (
    <section aria-label="Changes" className="my-2 overflow-hidden rounded-lg border bg-raised shadow-control">
      <div className="flex h-11 items-center gap-2 pr-2 pl-3">
        <FileDiff className="text-muted" />
        <p className="truncate font-medium">{plural(change.fileCount, "file")} changed</p>
        <LineCounts {...change} />
        <LazyLink href={href} className={`${buttonClass({ size: "small" })} ml-auto`}>
          Review
        </LazyLink>
      </div>
      <ul className="box-content border-t py-1" style={{ height: `${listed * 1.75}rem` }}>
        {data?.outline.map((file) => (
          <li key={file.path}>
            <LazyLink
              href={`${href}?${new URLSearchParams({ file: file.path })}`}
              className="flex h-7 items-center gap-2 px-3 -outline-offset-2 hover:bg-hover"
            >
              <FileLine file={file} />
            </LazyLink>
          </li>
        ))}
      </ul>
      <div className="flex min-h-8 flex-wrap items-center gap-x-4 gap-y-1 border-t bg-sunken px-3 py-1.5 text-xs text-muted">
        {change.fileCount > listed && <span>and {plural(change.fileCount - listed, "more file")}</span>}
        {data && (
          <span className={FACT}>
            <GitBranch /> <span className="truncate">{data.branch ?? "No branch"}</span>
          </span>
        )}
        {data && check && <CheckVerdict check={check} tree={data.after} />}
        {commit && (
          <span className={FACT}>
            <GitCommitHorizontal /> Committed as <code>{shortId(commit)}</code>
          </span>
        )}
        {data?.actions.some(({ kind }) => kind === "revert") && (
          <span className={FACT}>
            <Undo2 /> Reverted
          </span>
        )}
      </div>
    </section>
  );
}
