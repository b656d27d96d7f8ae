"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { allItems } from "../../../../_lib/paging";
import { ThingAvatar } from "../../../../_ui/avatar";
import { buttonClass } from "../../../../_ui/button";
import { Empty } from "../../../../_ui/empty";
import { LazyLink } from "../../../../_ui/lazy-link";
import { List, ListRow } from "../../../../_ui/list";
import { ShowOlder } from "../../../../_ui/show-older";
import { Moment } from "../../../../_ui/time";
import { LoadFailure, PageBody, PageHeader } from "../../_shell/page-frame";
import { useWorkspace } from "../../_shell/workspace";
import { THREAD_KINDS } from "../kinds";

export default function ArchivedPage(): ReactNode {
  const { workspace, base } = useWorkspace();
  const query = useInfiniteQuery({
    ...api.threads.list.infiniteQueryOptions(
      { workspace, archived: true },
      { getNextPageParam: (page) => page.nextCursor },
    ),
    select: allItems,
  });

  function content(): ReactNode {
    if (!query.data) return <LoadFailure query={query} />;
    if (query.data.length === 0) {
      return (
        <Empty icon={Archive} title="Nothing is archived">
          Archive a thread from its details to take it out of the sidebar.
        </Empty>
      );
    }
    return (
      <PageBody>
        <List label="Archived threads">
          {query.data.map(({ id, kind, title, activeAt }) => (
            <ListRow
              key={id}
              icon={<ThingAvatar icon={THREAD_KINDS[kind].Icon} />}
              title={title}
              facts={[
                THREAD_KINDS[kind].name,
                <>
                  last active <Moment at={activeAt} />
                </>,
              ]}
              actions={
                <LazyLink
                  href={`${base}/threads/${id}`}
                  aria-label={`Read ${title}`}
                  className={buttonClass({ size: "small" })}
                >
                  Read
                </LazyLink>
              }
            />
          ))}
        </List>
        <ShowOlder className="mt-4" query={query} />
      </PageBody>
    );
  }

  return (
    <>
      <PageHeader title="Archived threads" />
      {content()}
    </>
  );
}
