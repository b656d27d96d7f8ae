import { setTimeout as sleep } from "node:timers/promises";
import { type Account, newThread } from "../../fixtures/api";
import { PlainDevice } from "../../fixtures/plain-device";
import { ThreadPage } from "../../pages/thread";
import type { Row } from "../statistics";
import { endlessWork } from "./content";
import { END, type Scene, take } from "./scene";
import type { Tab } from "./tab";

const EVENTS_PER_SECOND = 1000;
const TICK_MS = 10;

const count = (number: number): string => number.toLocaleString("en");

export async function longThread(tab: Tab, { thread, size }: Scene): Promise<Row[]> {
  const { composer, log } = new ThreadPage(tab.page);
  const name = `${count(size.messages)} messages`;
  let oldest = size.messages;
  tab.page.on("request", (request) => {
    const cursor = /messages\.list.*"cursor":(\d+)/.exec(decodeURIComponent(request.url()))?.[1];
    if (cursor) oldest = Math.min(oldest, Number(cursor));
  });
  await tab.load(`threads/${thread}`, "article");
  const rows = [
    ...(await tab.longestTask(`${name}, typing`, () => tab.type(composer))),
    ...(await tab.longestTask(`${name}, scrolling`, () => tab.scroll(log, -150))),
  ];
  for (const back of [2000, 10_000]) {
    while (oldest > size.messages - back) {
      await log.evaluate((list) => (list.scrollTop = list.scrollTop > 0 ? 0 : 100));
      await sleep(TICK_MS);
    }
    rows.push(await tab.heap(`${name}, ${count(back)} back`));
  }
  return [...rows, ...(await tab.longestTask(`${name}, scrolling down again`, () => tab.scroll(log, 100)))];
}

export async function longRun(tab: Tab, { run, size }: Scene): Promise<Row[]> {
  const name = `${count(size.events)} events`;
  const timeline = tab.page.getByRole("log", { name: "Timeline" });
  await tab.load(`runs/${run}`, "[role=log] [aria-expanded]");
  // At once, while the rest of the run is still being read.
  const rows = await tab.longestTask(`${name}, scrolling`, () => tab.scroll(timeline, 100));
  await tab.page.getByRole("button", { name: "Jump to latest" }).click();
  await timeline.getByRole("status").waitFor();
  return [
    ...rows,
    ...(await tab.longestTask(`${name}, scrolling from the end`, () => tab.scroll(timeline, -60))),
    await tab.heap(name),
  ];
}

export async function manySteps(tab: Tab, { workflow, size }: Scene): Promise<Row[]> {
  await tab.load(`runs/${workflow}`, "[aria-label=Waterfall] a");
  const waterfall = tab.page.getByRole("log", { name: "Waterfall" });
  return tab.longestTask(`${count(size.steps)} steps, scrolling`, () => tab.scroll(waterfall, 60));
}

export async function largeChange(tab: Tab, { change, size }: Scene): Promise<Row[]> {
  const name = `${count(size.diffLines)} lines of diff`;
  const diff = tab.page.getByRole("grid", { name: "Diff" });
  await tab.load(`runs/${change}/changes`, "[role=grid] code");
  const rows = await tab.longestTask(`${name}, scrolling`, () => tab.scroll(diff, 100));
  for (const key of ["j", "j", "j", "c"]) await diff.press(key);
  const comment = diff.getByRole("textbox");
  return [...rows, ...(await tab.longestTask(`${name}, typing`, () => tab.type(comment))), await tab.heap(name)];
}

/** A reply that streams into an open thread, with `calls` tool calls between its stretches of Markdown. */
export async function fastStream(tab: Tab, owner: Account, kind: string, calls: number): Promise<Row[]> {
  const name = `${count(EVENTS_PER_SECOND)} events/s of ${kind}`;
  const agent = `streamer-${calls}`;
  const device = await PlainDevice.pair(owner, agent, [agent]);
  const thread = await newThread(owner);
  const runId = await thread.post(`@${agent} go`);
  const { composer, log } = new ThreadPage(tab.page);
  await tab.load(`threads/${thread.id}`, "article");

  const events = endlessWork(calls);
  let sent = 0;
  async function send(amount: number): Promise<void> {
    if (amount > 0) await device.work(runId, ...take(events, amount));
    sent += amount;
  }
  async function whileStreaming(act: () => Promise<void>): Promise<void> {
    const [start, before, done] = [performance.now(), sent, new AbortController()];
    async function stream(): Promise<void> {
      while (!done.signal.aborted) {
        const due = Math.floor(((performance.now() - start) * EVENTS_PER_SECOND) / 1000);
        await Promise.all([send(before + due - sent), sleep(TICK_MS)]);
      }
    }
    await Promise.all([stream(), act().finally(() => done.abort())]);
  }

  const rows = [
    ...(await tab.longestTask(`${name}, typing`, () => whileStreaming(() => tab.type(composer)))),
    ...(await tab.longestTask(`${name}, scrolling`, () => whileStreaming(() => tab.scroll(log, -40)))),
  ];
  await tab.page.getByRole("button", { name: "Jump to latest" }).click();
  // Faster now, since only the length counts.
  for (const length of [20_000, 100_000]) {
    while (sent < length) await send(1000);
    await device.work(runId, { type: "notice", level: "info", text: `Reached ${length}.` });
    await log.getByText(`Reached ${length}.`).waitFor();
    rows.push(await tab.heap(`${name}, after ${count(length)}`));
  }
  await device.work(runId, END);
  device.disconnect();
  return rows;
}
