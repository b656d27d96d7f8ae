"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Activity, ListFilter } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { api, client } from "../../../_lib/api";
import { allItems, loadMoreNearEnd } from "../../../_lib/paging";
import { Button, buttonClass } from "../../../_ui/button";
import { Empty } from "../../../_ui/empty";
import { showFilters } from "../../../_ui/filter";
import { LoadFailure, PageHeader } from "../_shell/page-frame";
import { useWorkspace } from "../_shell/workspace";
import { FilterBar } from "./filter-bar";
import { toQuery } from "./filters";
import { RunChart } from "./run-chart";
import { RunTable } from "./run-table";

export default function RunsPage(): ReactNode {
  const { workspace, base, canWrite } = useWorkspace();
  const params = useSearchParams();
  const query = useInfiniteQuery({
    // Keyed by the address, since "the last hour" is another moment at every read.
    queryKey: [...api.runs.list.pathKey(), workspace, params.toString()],
    queryFn: ({ pageParam }) =>
      client.runs.list.query({ workspace, cursor: pageParam, ...toQuery(params, Date.now()) }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    select: allItems,
    placeholderData: keepPreviousData,
  });
  const runs = query.data;

  function content(): ReactNode {
    if (!runs) return <LoadFailure query={query} />;
    if (runs.length > 0) return <RunTable runs={runs} onScroll={loadMoreNearEnd(query)} />;
    if (params.size > 0) {
      const clear = <Button onClick={() => showFilters(new URLSearchParams())}>Show all runs</Button>;
      return (
        <Empty icon={ListFilter} title="No run matches" action={clear}>
          Runs that fit these filters will appear here as they start.
        </Empty>
      );
    }
    const start = (
      <Link href={`${base}/threads/new`} className={buttonClass({ variant: "primary" })}>
        Start a thread
      </Link>
    );
    return (
      <Empty icon={Activity} title="No runs yet" action={canWrite && start}>
        Each time an agent is mentioned, its work is recorded here, step by step.
      </Empty>
    );
  }

  return (
    <>
      <PageHeader title="Runs" />
      <FilterBar runs={runs ?? []} />
      {(runs ? runs.length > 0 : !query.error) && <RunChart />}
      {content()}
    </>
  );
}
