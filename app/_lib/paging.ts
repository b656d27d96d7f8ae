import type { UIEventHandler } from "react";

const NEAR_END_PX = 800;

interface Paged {
  hasNextPage: boolean;
  isFetching: boolean;
  fetchNextPage: () => Promise<unknown>;
}

export function loadMoreNearEnd(query: Paged): UIEventHandler {
  return ({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
    const near = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    if (near && query.hasNextPage && !query.isFetching) void query.fetchNextPage();
  };
}

export function allItems<Item>({ pages }: { pages: { items: Item[] }[] }): Item[] {
  return pages.flatMap((page) => page.items);
}
