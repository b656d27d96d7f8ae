import type { ReactNode } from "react";
import { Button } from "./button";

interface ShowOlderProps {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => Promise<unknown> };
  className?: string;
}

/** Ends a paged list while it has more. */
export function ShowOlder({ query, className }: ShowOlderProps): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button className={className} disabled={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
      Show older
    </Button>
  );
}
