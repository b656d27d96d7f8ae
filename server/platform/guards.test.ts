import { expect, test } from "vitest";
import { createGuards } from "./guards";

test("a burst of right answers locks nobody out, and ten wrong ones do", async () => {
  const { pairing } = createGuards({ requestsPerMinute: 60 });
  const right = () => pairing("office", async () => "paired");
  await Promise.allSettled(Array.from({ length: 30 }, right));
  expect(await right()).toBe("paired");

  let tries = 0;
  const wrong = () => pairing("office", () => Promise.reject(new Error(`Wrong code ${++tries}`)));
  for (let burst = 0; burst < 2; burst++) await Promise.allSettled(Array.from({ length: 30 }, wrong));
  expect(tries).toBe(10);
  await expect(right()).rejects.toThrow("Too many failed attempts");
});
