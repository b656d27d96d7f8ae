import { chromium } from "@playwright/test";
import type { Account } from "../../fixtures/api";
import { launchOptions } from "../../fixtures/browser";
import type { TestServer } from "../../fixtures/server";
import type { Row } from "../statistics";
import { everyPage } from "./pages";
import { seedScene, type Size } from "./scene";
import { fastStream, largeChange, longRun, longThread, manySteps } from "./strain";
import { Tab } from "./tab";

const SMALL: Size = { messages: 100, events: 100, diffLines: 250, steps: 50 };
const LARGE: Size = { messages: 100_000, events: 100_000, diffLines: 5000, steps: 5000 };

/** How soon each page shows on small and on large data, and how the largest ones bear typing and scrolling. */
export async function inBrowser(server: TestServer, owner: Account): Promise<Row[]> {
  const small = await seedScene(server, owner, SMALL);
  const browser = await chromium.launch(launchOptions());
  try {
    const tab = await Tab.open(browser, owner);
    const rows = await everyPage(tab, small, "Small");
    await tab.page.goto("about:blank");
    const large = await seedScene(server, owner, LARGE);
    return [
      ...rows,
      ...(await everyPage(tab, large, "Large")),
      ...(await longThread(tab, large)),
      ...(await longRun(tab, large)),
      ...(await manySteps(tab, large)),
      ...(await largeChange(tab, large)),
      ...(await fastStream(tab, owner, "Markdown", 2)),
      ...(await fastStream(tab, owner, "tool calls", 500)),
    ];
  } finally {
    await browser.close();
  }
}
