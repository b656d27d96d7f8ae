import { expect, test } from "vitest";
import { briefLook } from "./brief-look";

test("looks that get no answer end, and share one query until it has", async () => {
  const queries = [];
  const look = briefLook(() => new Promise((resolve) => queries.push(resolve)));
  expect(await Promise.all([look(), look()])).toEqual([undefined, undefined]);
  const third = look();
  expect(queries).toHaveLength(1);
  queries[0]("back");
  expect(await third).toBe("back");
  void look();
  expect(queries).toHaveLength(2);
});
