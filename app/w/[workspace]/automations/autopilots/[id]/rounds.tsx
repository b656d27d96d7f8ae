import { useInfiniteQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { api } from "../../../../../_lib/api";
import { allItems } from "../../../../../_lib/paging";
import { buttonClass } from "../../../../../_ui/button";
import { List } from "../../../../../_ui/list";
import { ErrorNote } from "../../../../../_ui/note";
import { Section } from "../../../../../_ui/section";
import { ShowOlder } from "../../../../../_ui/show-older";
import { useWorkspace } from "../../../_shell/workspace";
import { Attempts } from "../attempts";
import type { Round } from "../queries";
import { CommitLine, RoundHeading } from "../round";

function RoundItem({ round, startsOpen }: { round: Round; startsOpen: boolean }): ReactNode {
  const href = `${useWorkspace().base}/runs/${round.runId}`;
  const [open, setOpen] = useState(startsOpen);
  const link = { prefetch: false, className: buttonClass({ size: "small" }) };
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        className="flex w-full gap-2 rounded-xl px-4 py-3 text-left -outline-offset-2"
        onClick={() => setOpen(!open)}
      >
        <RoundHeading round={round} />
        <ChevronRight className={`mt-0.75 size-3.5 text-muted ${open ? "rotate-90" : ""}`} />
      </button>
      {open && (
        <div className="px-4 sm:pl-10">
          <div className="flex flex-wrap items-center gap-1.5 pb-3">
            <Link href={href} {...link}>
              View run
            </Link>
            {round.hasDiff && (
              <Link href={`${href}/changes`} {...link}>
                View diff
              </Link>
            )}
            <div className="ml-auto min-w-0">
              <CommitLine commit={round.commit} />
            </div>
          </div>
          <Attempts attempts={round.attempts} />
        </div>
      )}
    </li>
  );
}

export function Rounds({ autopilotId }: { autopilotId: string }): ReactNode {
  const query = useInfiniteQuery({
    ...api.autopilots.rounds.infiniteQueryOptions({ autopilotId }, { getNextPageParam: (page) => page.nextCursor }),
    select: allItems,
  });
  const none = "No round has run since the device was paired. Run now starts one.";
  return (
    <Section title="Rounds" lead={query.data?.length === 0 ? none : undefined}>
      <ErrorNote error={query.error} />
      {Boolean(query.data?.length) && (
        <List label="Rounds">
          {query.data?.map((round, index) => (
            <RoundItem key={round.number} round={round} startsOpen={index === 0} />
          ))}
        </List>
      )}
      <ShowOlder query={query} />
    </Section>
  );
}
