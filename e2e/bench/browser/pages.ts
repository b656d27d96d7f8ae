import { setTimeout as sleep } from "node:timers/promises";
import { median, type Row } from "../statistics";
import type { Scene } from "./scene";
import type { Tab } from "./tab";

const ROUNDS = 3;
/** Time for what a page still reads, and for what that may move. */
const SETTLE_MS = 300;
/** From pointing at a link to pressing it. */
const AIM_MS = 100;

const RUNS = "main:has([role=table] a) [aria-label=Chart] .grid > *";
const INBOX = "[aria-label='Mentions and runs'] a";
const AUDIT = "[aria-label='Audit log'] li";
const THREAD = "article .markdown";

async function timed(act: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await act();
  const time = performance.now() - start;
  await sleep(SETTLE_MS);
  return time;
}

/** Each page from its address, with the scripts in the browser's cache. */
async function loads(tab: Tab, { thread, run, change, workflow }: Scene): Promise<Row[]> {
  const pages: Record<string, [path: string, selector: string]> = {
    "a thread": [`threads/${thread}`, THREAD],
    "a run": [`runs/${run}`, "[role=log] [aria-expanded]"],
    "a diff": [`runs/${change}/changes`, "[role=grid] code"],
    "a workflow": [`runs/${workflow}`, "[aria-label=Waterfall] a"],
    Runs: ["runs", RUNS],
    Inbox: ["inbox", INBOX],
    "the audit log": ["settings/audit", AUDIT],
  };
  const rows = [];
  let shift = 0;
  for (const [name, [path, selector]] of Object.entries(pages)) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      times.push(await timed(() => tab.load(path, selector)));
      shift = Math.max(shift, await tab.layoutShift());
    }
    rows.push({ name: `load ${name}`, unit: "ms", muster: median(times) });
  }
  return [...rows, { name: "the largest layout shift of a load", unit: "CLS", muster: shift }];
}

/** One walk through the app, each step to something that this page has not shown yet. */
async function walk(tab: Tab, { thread }: Scene): Promise<Record<string, number>> {
  const { page } = tab;
  async function follow(path: string, selector: string): Promise<number> {
    await page.locator(`nav a[href$="${path}"]`).hover();
    await sleep(AIM_MS);
    return timed(() => Promise.all([page.mouse.down(), page.mouse.up(), tab.sees(selector)]));
  }
  await timed(() => tab.load("agents", "nav a[href*='/threads/'][title$=messages]"));
  return {
    "go to a thread": await follow(thread, THREAD),
    "go to Runs": await follow("/runs", RUNS),
    "filter Runs": await timed(async () => {
      await page.getByLabel("Status").selectOption("cancelled");
      await tab.sees("[role=table]:has(a):not(:has(.text-good))");
    }),
    "go to Inbox": await follow("/inbox", INBOX),
    "open the palette": await timed(() => Promise.all([page.keyboard.press("Control+k"), tab.sees("[cmdk-item]")])),
    search: await timed(() => Promise.all([page.keyboard.insertText("rounding"), tab.sees("[cmdk-item] mark")])),
  };
}

export async function everyPage(tab: Tab, scene: Scene, label: string): Promise<Row[]> {
  const rows = await loads(tab, scene);
  const walks: Record<string, number>[] = [];
  for (let round = 0; round < ROUNDS; round++) walks.push(await walk(tab, scene));
  for (const name of Object.keys(walks[0] ?? {})) {
    rows.push({ name, unit: "ms", muster: median(walks.map((times) => times[name] ?? NaN)) });
  }
  return rows.map((row) => ({ ...row, name: `${label}: ${row.name}` }));
}
