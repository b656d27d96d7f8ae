"use client";

import { keepPreviousData, useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Download, ListFilter } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { api, client } from "../../../../_lib/api";
import { allItems } from "../../../../_lib/paging";
import { Button } from "../../../../_ui/button";
import { Empty } from "../../../../_ui/empty";
import { Filter } from "../../../../_ui/filter";
import { List } from "../../../../_ui/list";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { ShowOlder } from "../../../../_ui/show-older";
import { LoadFailure } from "../../_shell/page-frame";
import { useMembers } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { PERIODS } from "../../runs/filters";
import { EntryRow } from "./entry-row";
import { downloadAudit, SUBJECTS, toQuery } from "./query";

export default function AuditPage(): ReactNode {
  const { workspace } = useWorkspace();
  const params = useSearchParams();
  const query = useInfiniteQuery({
    queryKey: [...api.audit.list.pathKey(), workspace, params.toString()],
    queryFn: ({ pageParam }) => client.audit.list.query({ ...toQuery(workspace, params), cursor: pageParam }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    select: allItems,
    staleTime: 0,
    placeholderData: keepPreviousData,
  });
  const download = useMutation({ mutationFn: () => downloadAudit(toQuery(workspace, params)) });
  const entries = query.data;
  const members = useMembers().data ?? [];
  // The log also names those who have left.
  const actors = entries?.flatMap(({ actorId, actorName }) => (actorId ? { id: actorId, name: actorName } : [])) ?? [];

  function content(): ReactNode {
    if (!entries) return <LoadFailure query={query} />;
    if (entries.length === 0) {
      return (
        <Empty icon={ListFilter} title="No entry matches">
          Choose a longer time, or fewer filters.
        </Empty>
      );
    }
    return (
      <List label="Audit log">
        {entries.map((entry) => (
          <EntryRow key={entry.id} entry={entry} />
        ))}
      </List>
    );
  }

  return (
    <Section title="Audit log" lead="Who got in, and who allowed what. Nobody can change or delete an entry.">
      <div role="group" aria-label="Filters" className="flex flex-wrap items-center gap-1.5">
        <Filter label="Subject" choices={SUBJECTS} />
        <Filter label="Person" choices={[...actors, ...members]} />
        <Filter label="Time" choices={PERIODS} />
        <Button size="small" className="sm:ml-auto" disabled={download.isPending} onClick={() => download.mutate()}>
          <Download /> Export CSV
        </Button>
      </div>
      <ErrorNote error={download.error} />
      {content()}
      <ShowOlder query={query} />
    </Section>
  );
}
