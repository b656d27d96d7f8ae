"use client";

import { MessagesSquare } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { isLeaving } from "../../_lib/destination";
import { Empty } from "../../_ui/empty";
import { onDemand } from "../../_ui/on-demand";
import { LoadFailure, PageHeader } from "./_shell/page-frame";
import { useThreads } from "./_shell/queries";
import { useWorkspace } from "./_shell/workspace";

const FirstRun = onDemand(() => import("./_first-run/first-run"));

export default function WorkspaceHome(): ReactNode {
  const { base, canWrite } = useWorkspace();
  const router = useRouter();
  const threads = useThreads();
  const latest = threads.data?.[0]?.id;
  // Once the steps are on screen they stay, even if someone else starts a thread meanwhile.
  const [firstRun, setFirstRun] = useState(false);
  if (threads.data?.length === 0 && canWrite && !firstRun) setFirstRun(true);

  useEffect(() => {
    // The router heeds the later of two navigations, and the person's own must win.
    if (latest && !firstRun && !isLeaving()) router.replace(`${base}/threads/${latest}`);
  }, [router, base, latest, firstRun]);

  if (!canWrite && threads.data?.length === 0) {
    return (
      <>
        <PageHeader title="Threads" />
        <Empty icon={MessagesSquare} title="No threads yet">
          As a viewer, you can read along once someone starts one.
        </Empty>
      </>
    );
  }

  return (
    <>
      <PageHeader title={firstRun ? "Get started" : ""} />
      {firstRun ? <FirstRun /> : <LoadFailure query={threads} />}
    </>
  );
}
