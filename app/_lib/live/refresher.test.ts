import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { createRefresher } from "./refresher";

function onScreen() {
  const queries = new QueryClient();
  const database = { value: 0 };
  const queryFn = vi.fn(() => {
    const { value } = database;
    return new Promise((resolve) => setImmediate(resolve, value));
  });
  const observer = new QueryObserver(queries, { queryKey: ["value"], queryFn });
  observer.subscribe(() => {});
  return { database, queryFn, observer, refresh: createRefresher(queries, 0) };
}

test("a change during the first read is not missed", async () => {
  const { database, observer, refresh } = onScreen();
  database.value = 1;
  await refresh(["value"]);
  expect(observer.getCurrentResult().data).toBe(1);
});

test("a burst of hints costs two reads and ends on the latest value", async () => {
  const { database, queryFn, observer, refresh } = onScreen();
  await observer.refetch();
  queryFn.mockClear();
  await Promise.all(
    Array.from({ length: 100 }, () => {
      database.value += 1;
      return refresh(["value"]);
    }),
  );
  expect(queryFn).toHaveBeenCalledTimes(2);
  expect(observer.getCurrentResult().data).toBe(100);
});
