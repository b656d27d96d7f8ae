"use client";

import { usePrefetchQuery, useQuery } from "@tanstack/react-query";
import { SendHorizontal } from "lucide-react";
import { useParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { api } from "../../../../../_lib/api";
import { plural } from "../../../../../_lib/format";
import { Button } from "../../../../../_ui/button";
import { LoadFailure, PageHeader } from "../../../_shell/page-frame";
import { useWorkspace } from "../../../_shell/workspace";
import { EvidenceButton } from "../evidence-button";
import { useDrafts } from "./drafts";
import { ReviewBody } from "./review-body";
import { SendDialog } from "./send-dialog";

export default function ReviewPage(): ReactNode {
  const { id: runId } = useParams<{ id: string }>();
  const { base } = useWorkspace();
  const run = useQuery(api.runs.get.queryOptions({ runId })).data;
  const query = useQuery(api.changes.get.queryOptions({ runId }));
  usePrefetchQuery(api.changes.diff.queryOptions({ runId }));
  const change = query.data;
  const drafts = useDrafts(runId);
  const [sending, setSending] = useState(false);
  const parent = run?.thread
    ? { label: "Thread", href: `${base}/threads/${run.thread.id}` }
    : { label: "Run", href: `${base}/runs/${runId}` };

  return (
    <>
      <PageHeader title={run ? `Changes by ${run.agent.name}` : "Changes"} parent={run && parent}>
        {change && <EvidenceButton runId={runId} />}
        {change?.canFollowUp && drafts.written.length > 0 && (
          <Button size="small" variant="primary" onClick={() => setSending(true)}>
            <SendHorizontal className="max-sm:hidden" /> Send {plural(drafts.written.length, "comment")}
          </Button>
        )}
      </PageHeader>
      {run && change ? <ReviewBody run={run} change={change} drafts={drafts} /> : <LoadFailure query={query} />}
      {sending && run && <SendDialog run={run} drafts={drafts} onClose={() => setSending(false)} />}
    </>
  );
}
