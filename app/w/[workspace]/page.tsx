"use client";

import { MessagesSquare } from "lucide-react";
import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { Empty } from "../../_ui/empty";
import { LoadFailure, PageHeader } from "./_shell/page-frame";
import { useThreads } from "./_shell/queries";
import { useWorkspace } from "./_shell/workspace";

const FirstRun = dynamic(() => import("./_first-run/first-run"), { ssr: false });

export default function WorkspaceHome(): ReactNode {
  const { base, canWrite } = useWorkspace();
  const router = useRouter();
  const threads = useThreads();
  const latest = threads.data?.[0]?.id;
  // Once the steps are on screen they stay, even if someone else starts a thread meanwhile.
  const [firstRun, setFirstRun] = useState(false);
  if (threads.data?.length === 0 && canWrite && !firstRun) setFirstRun(true);

  useEffect(() => {
    if (latest && !firstRun) router.replace(`${base}/threads/${latest}`);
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
