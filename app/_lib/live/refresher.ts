import { hashKey, type QueryClient, type QueryKey } from "@tanstack/react-query";

/** Returns a function that reads queries again: at once, and for any burst of calls meanwhile only once more. */
export function createRefresher(queries: QueryClient, pauseMs: number): (queryKey: QueryKey) => Promise<void> {
  const wanted = new Map<string, boolean>();

  return async (queryKey) => {
    const key = hashKey(queryKey);
    const running = wanted.has(key);
    wanted.set(key, true);
    if (running) return;

    while (wanted.get(key)) {
      wanted.set(key, false);
      // A read that is under way may be from before the change. Cancelling it instead could starve the screen.
      const underWay = queries.getQueryCache().findAll({ queryKey, fetchStatus: "fetching" });
      await queries.invalidateQueries({ queryKey }, { cancelRefetch: false });
      await queries.invalidateQueries({ predicate: (query) => underWay.includes(query) }, { cancelRefetch: false });
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    wanted.delete(key);
  };
}
