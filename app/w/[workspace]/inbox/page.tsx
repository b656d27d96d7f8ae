"use client";

import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { CheckCheck, Inbox } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "../../../_lib/api";
import { refresh } from "../../../_lib/live/live";
import { allItems } from "../../../_lib/paging";
import { Button, buttonClass } from "../../../_ui/button";
import { Empty } from "../../../_ui/empty";
import { List } from "../../../_ui/list";
import { Section } from "../../../_ui/section";
import { ShowOlder } from "../../../_ui/show-older";
import { toastError } from "../../../_ui/toast";
import { LoadFailure, PageBody, PageHeader } from "../_shell/page-frame";
import { useWorkspace } from "../_shell/workspace";
import { NewsRow } from "./news-row";
import { OpenAsk } from "./open-ask";

export default function InboxPage(): ReactNode {
  const { workspace, base } = useWorkspace();
  const count = useQuery(api.inbox.count.queryOptions({ workspace }));
  const approvals = useQuery(api.approvals.list.queryOptions({ workspace }));
  const questions = useQuery(api.questions.list.queryOptions({ workspace }));
  const news = useInfiniteQuery({
    ...api.inbox.list.infiniteQueryOptions({ workspace }, { getNextPageParam: (page) => page.nextCursor }),
    select: allItems,
  });
  const markRead = useMutation(
    api.inbox.markRead.mutationOptions({ onSuccess: () => void refresh(api.inbox.pathKey()), onError: toastError }),
  );

  function content(): ReactNode {
    if (!approvals.data || !questions.data || !news.data) {
      return <LoadFailure query={[approvals, questions].find(({ error }) => error) ?? news} />;
    }
    // Oldest first, so that a new one never moves the buttons of another.
    const asks = [...approvals.data.items, ...questions.data.items].sort((a, b) =>
      a.createdAt.localeCompare(b.createdAt),
    );
    if (asks.length + news.data.length === 0) {
      const setUp = (
        <Link href={`${base}/settings/notifications`} className={buttonClass()}>
          Set up notifications
        </Link>
      );
      return (
        <Empty icon={Inbox} title="Nothing waits for you" action={setUp}>
          Approvals, questions, mentions and the ends of your runs arrive here.
        </Empty>
      );
    }
    return (
      <PageBody>
        {asks.length > 0 && (
          <Section title="Waiting for you">
            {asks.map((ask) => (
              <OpenAsk key={ask.id} ask={ask} />
            ))}
          </Section>
        )}
        {news.data.length > 0 && (
          <Section title="Mentions and runs">
            <List label="Mentions and runs">
              {news.data.map((item) => (
                <NewsRow key={item.id} item={item} onRead={() => markRead.mutate({ workspace, id: item.id })} />
              ))}
            </List>
            <ShowOlder query={news} />
          </Section>
        )}
      </PageBody>
    );
  }

  const allRead = Object.keys(count.data?.unread ?? {}).length === 0;
  return (
    <>
      <PageHeader title="Inbox">
        <Button size="small" disabled={allRead} onClick={() => markRead.mutate({ workspace })}>
          <CheckCheck /> Mark all read
        </Button>
      </PageHeader>
      {content()}
    </>
  );
}
