"use client";

import { useMutation, usePrefetchQuery, useQuery } from "@tanstack/react-query";
import { Download, Share2 } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "../../../../_lib/api";
import { errorCode } from "../../../../_lib/errors";
import { RetryButton, StopButton } from "../../../../_run/controls";
import { IconButton } from "../../../../_ui/button";
import { onDemand } from "../../../../_ui/on-demand";
import { toastError } from "../../../../_ui/toast";
import { LoadFailure, PageHeader } from "../../_shell/page-frame";
import { useWorkspace } from "../../_shell/workspace";
import { downloadEvents } from "./download";
import { EvidenceButton } from "./evidence-button";
import { RunFacts } from "./run-facts";
import { RunTimeline } from "./run-timeline";
import { RunTree } from "./run-tree";

const ShareDialog = onDemand(() => import("./share-dialog"));

export default function RunPage(): ReactNode {
  const { id: runId } = useParams<{ id: string }>();
  const { base } = useWorkspace();
  const router = useRouter();
  const query = useQuery(api.runs.get.queryOptions({ runId }));
  usePrefetchQuery(api.runs.tree.queryOptions({ runId }));
  const download = useMutation({ mutationFn: () => downloadEvents(runId), onError: toastError });
  const [sharing, setSharing] = useState(false);
  // What was read before must leave the screen when the run is no longer shared.
  const run = errorCode(query.error) === "NOT_FOUND" ? undefined : query.data;

  return (
    <>
      <PageHeader title={run?.summary ?? ""} parent={{ label: "Runs", href: `${base}/runs` }}>
        {run && (
          <>
            <IconButton icon={Share2} label="Share" onClick={() => setSharing(true)} />
            <EvidenceButton runId={runId} />
            <IconButton
              icon={Download}
              label="Download as JSONL"
              disabled={download.isPending}
              onClick={() => download.mutate()}
            />
            <StopButton run={run} />
            <RetryButton run={run} onStarted={(id) => router.push(`${base}/runs/${id}`)} />
          </>
        )}
      </PageHeader>
      {run ? (
        <div className="flex min-h-0 flex-1">
          <div className="flex min-w-0 flex-1 flex-col">
            <RunTimeline run={run} />
            <RunTree run={run} />
          </div>
          <aside aria-label="Details" className="w-76 shrink-0 overflow-y-auto border-l p-5 max-lg:hidden">
            <RunFacts run={run} />
          </aside>
        </div>
      ) : (
        <LoadFailure query={query} />
      )}
      {sharing && run && <ShareDialog run={run} onClose={() => setSharing(false)} />}
    </>
  );
}
