import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { allItems } from "../../../../_lib/paging";
import { buttonClass } from "../../../../_ui/button";
import { LazyLink } from "../../../../_ui/lazy-link";
import { List, ListRow } from "../../../../_ui/list";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { ShowOlder } from "../../../../_ui/show-older";
import { Moment } from "../../../../_ui/time";
import { useWorkspace } from "../../_shell/workspace";
import { OutcomeIcon, outcomeLabel } from "../outcomes";
import type { Firing } from "../queries";

const SOURCES: Record<Firing["source"], string> = {
  schedule: "on schedule",
  webhook: "webhook call",
  manual: "by hand",
};

export function History({ triggerId }: { triggerId: string }): ReactNode {
  const { base } = useWorkspace();
  const query = useInfiniteQuery({
    ...api.triggers.firings.infiniteQueryOptions(
      { triggerId, limit: 20 },
      { getNextPageParam: (page) => page.nextCursor },
    ),
    select: allItems,
  });
  return (
    <Section title="History" lead={query.data?.length === 0 ? "It has not run yet." : undefined}>
      <ErrorNote error={query.error} />
      {Boolean(query.data?.length) && (
        <List label="History">
          {query.data?.map((firing) => (
            <ListRow
              key={firing.id}
              icon={<OutcomeIcon {...firing} />}
              title={outcomeLabel(firing)}
              facts={[<Moment key="at" at={firing.at} />, SOURCES[firing.source], firing.skipped?.message]}
              actions={
                firing.run && (
                  <LazyLink
                    href={`${base}/runs/${firing.run.id}`}
                    className={buttonClass({ variant: "ghost", size: "small" })}
                  >
                    View run
                  </LazyLink>
                )
              }
            />
          ))}
        </List>
      )}
      <ShowOlder query={query} />
    </Section>
  );
}
