import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Home } from "../state/home";
import { SessionPool } from "./session-pool";

test("of fifty idle agents the latest eight stay warm, and those only for ten minutes", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pool = new SessionPool(new Home(mkdtempSync(join(tmpdir(), "pool-"))));
  const open = new Set();
  for (let key = 1; key <= 50; key++) {
    open.add(key);
    pool.keepWarm(String(key), { close: async () => void open.delete(key) });
  }
  vi.advanceTimersByTime(9 * 60_000);
  expect([...open]).toEqual([43, 44, 45, 46, 47, 48, 49, 50]);
  vi.advanceTimersByTime(60_000);
  expect([...open]).toEqual([]);
});
