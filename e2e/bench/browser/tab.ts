import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Locator, Page } from "@playwright/test";
import * as z from "zod";
import type { Account } from "../../fixtures/api";
import { signIn } from "../../pages/account";
import type { Row } from "../statistics";

const LONG_TASK_MS = 50;
const SENTENCE = "The totals look right now, so let us ship this after lunch.";
const KEY_MS = 60;
const WHEEL_MS = 30;

const Trace = z.object({
  traceEvents: z.array(
    z.object({
      name: z.string(),
      pid: z.number(),
      tid: z.number(),
      dur: z.number().default(0),
      tdur: z.number().default(0),
      args: z.object({ name: z.unknown().optional() }).optional(),
    }),
  ),
});

/** A signed-in page, and the ways to use and to measure it. */
export class Tab {
  private constructor(
    private readonly browser: Browser,
    readonly page: Page,
    private readonly base: string,
  ) {}

  static async open(browser: Browser, { url, workspace }: Account): Promise<Tab> {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await signIn(page, url);
    return new Tab(browser, page, `${url}/w/${workspace}`);
  }

  /** Loads the page afresh, until it has `selector`. */
  async load(path: string, selector: string): Promise<void> {
    await this.page.goto(`${this.base}/${path}`, { waitUntil: "commit" });
    await this.sees(selector);
  }

  /** Looks at every frame, where Playwright's own waiting pauses for ever longer. */
  async sees(selector: string): Promise<void> {
    await this.page.waitForFunction((wanted) => document.querySelector(wanted)?.checkVisibility(), selector);
  }

  async type(field: Locator): Promise<void> {
    await field.focus();
    await this.page.keyboard.type(SENTENCE, { delay: KEY_MS });
    if (!(await field.inputValue()).endsWith(SENTENCE)) throw new Error("Keys were lost.");
  }

  /** Turns the wheel fast, 240 pixels at a time. A negative `turns` goes up. */
  async scroll(list: Locator, turns: number): Promise<void> {
    const box = await list.boundingBox();
    if (box) await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    const before = await list.textContent();
    for (let turn = 0; turn < Math.abs(turns); turn++) {
      await this.page.mouse.wheel(0, Math.sign(turns) * 240);
      await sleep(WHEEL_MS);
    }
    if ((await list.textContent()) === before) throw new Error("Nothing scrolled.");
  }

  /** The longest task of the page's main thread during `act`: by the clock, and by the CPU time that it got. */
  async longestTask(name: string, act: () => Promise<void>): Promise<Row[]> {
    await this.browser.startTracing(this.page, { categories: ["disabled-by-default-devtools.timeline"] });
    await act();
    const { traceEvents } = Trace.parse(JSON.parse((await this.browser.stopTracing()).toString()));
    const mains = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
    const tasks = traceEvents.filter(
      (event) => event.name === "RunTask" && mains.some(({ pid, tid }) => pid === event.pid && tid === event.tid),
    );
    if (tasks.length === 0) throw new Error("The trace has no tasks.");
    const longest = (time: "dur" | "tdur"): number =>
      tasks.reduce((most, task) => Math.max(most, task[time]), 0) / 1000;
    const target = { target: `≤ ${LONG_TASK_MS} ms`, met: longest("dur") <= LONG_TASK_MS };
    return [
      { name: `${name}: longest task`, unit: "ms", muster: longest("dur"), ...target },
      { name: `${name}: most CPU in a task`, unit: "ms", muster: longest("tdur") },
    ];
  }

  /** What the page holds after a garbage collection. */
  async heap(name: string): Promise<Row> {
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    await session.detach();
    return { name: `${name}: heap`, unit: "MB", muster: usedSize / 2 ** 20 };
  }

  /** The sum of the layout shifts since the page was loaded that no input caused. */
  layoutShift(): Promise<number> {
    return this.page.evaluate(() => {
      const observer = new PerformanceObserver(Boolean);
      observer.observe({ type: "layout-shift", buffered: true });
      const shifts = observer.takeRecords() as (PerformanceEntry & { value: number; hadRecentInput: boolean })[];
      return shifts.reduce((sum, { value, hadRecentInput }) => (hadRecentInput ? sum : sum + value), 0);
    });
  }
}
