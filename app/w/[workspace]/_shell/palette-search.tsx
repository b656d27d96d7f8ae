import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Activity, Ellipsis, MessageSquare } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { api, type Outputs } from "../../../_lib/api";
import { explain } from "../../../_lib/errors";
import { allItems } from "../../../_lib/paging";
import { Moment } from "../../../_ui/time";
import { PaletteGroup, PaletteItem } from "./palette-parts";
import { useWorkspace } from "./workspace";

const TYPING_PAUSE_MS = 120;

type Hit = Outputs["search"]["find"]["items"][number];

function pathOf({ message, runId }: Hit): string {
  return message ? `threads/${message.threadId}?message=${message.seq}` : `runs/${runId ?? ""}`;
}

export function PaletteSearch({ query, onOpen }: { query: string; onOpen: (path: string) => void }): ReactNode {
  const { workspace } = useWorkspace();
  const [asked, setAsked] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setAsked(query), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [query]);
  const search = useInfiniteQuery({
    ...api.search.find.infiniteQueryOptions(
      { workspace, query: asked },
      { getNextPageParam: (page) => page.nextCursor },
    ),
    select: allItems,
    placeholderData: keepPreviousData,
    enabled: asked !== "",
    gcTime: 0,
  });
  const hits = search.data ?? [];
  const behind = asked !== query || search.isPending || search.isPlaceholderData;
  const nothing = search.error ? explain(search.error) : "No message or run result has all of these words.";

  return (
    <PaletteGroup heading="Messages and runs">
      {hits.length === 0 && <p className="px-2.5 py-2 text-muted">{behind ? "Searching…" : nothing}</p>}
      {hits.map((hit) => (
        <PaletteItem
          key={pathOf(hit)}
          value={pathOf(hit)}
          icon={hit.message ? MessageSquare : Activity}
          onSelect={() => onOpen(pathOf(hit))}
        >
          <HitText hit={hit} />
        </PaletteItem>
      ))}
      {search.hasNextPage && (
        <PaletteItem value="older" icon={Ellipsis} onSelect={() => void search.fetchNextPage()}>
          Show older results
        </PaletteItem>
      )}
    </PaletteGroup>
  );
}

function HitText({ hit: { message, author, createdAt, snippet } }: { hit: Hit }): ReactNode {
  return (
    <>
      <p className="line-clamp-2 wrap-anywhere text-soft">
        {snippet.map(({ text, match }, index) =>
          match ? (
            <mark key={index} className="rounded-xs bg-accent/15 font-medium text-ink">
              {text}
            </mark>
          ) : (
            text
          ),
        )}
      </p>
      <p className="flex justify-between gap-3 text-xs text-muted">
        <span className="truncate">{[author, message?.threadTitle ?? "Run result"].filter(Boolean).join(" · ")}</span>
        <Moment at={createdAt} />
      </p>
    </>
  );
}
