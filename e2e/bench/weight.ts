import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { type Account, newThread } from "../fixtures/api";
import { launchOptions } from "../fixtures/browser";
import { TestDevice } from "../fixtures/device";
import type { TestServer } from "../fixtures/server";
import { signIn } from "../pages/account";
import type { Hapi } from "./hapi";
import { privateMegabytes, residentMegabytes } from "./processes";
import { startUp } from "./start-up";
import { compare, type Row, timesOf } from "./statistics";

const SETTLE_MS = 30_000;

/** The scripts that a browser with an empty cache fetches for a page, gzipped alike for both sides. */
async function scriptKilobytes(url: string, signInAt?: string): Promise<number> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ serviceWorkers: "block" });
    if (signInAt) await signIn(page, signInAt);
    // Routing turns the cache off. Pages that are only fetched ahead are no part of opening this one.
    await page.route("**", (route) =>
      "next-router-prefetch" in route.request().headers() ? route.abort() : route.continue(),
    );
    const scripts = new Set<string>();
    await page.goto("about:blank");
    page.on("request", (request) => request.resourceType() === "script" && scripts.add(request.url()));
    await page.goto(url, { waitUntil: "networkidle" });
    let bytes = 0;
    for (const script of scripts) bytes += gzipSync(await (await fetch(script)).arrayBuffer()).length;
    return bytes / 1000;
  } finally {
    await browser.close();
  }
}

/** What each side costs before it does any work. `hapi` must be freshly started. */
export async function weight(server: TestServer, owner: Account, hapi: Hapi): Promise<Row[]> {
  const device = await TestDevice.withScriptedAgent(owner);
  try {
    const thread = await newThread(owner);
    await thread.post("A message that the agent must be told of.");
    await thread.ask("@scripted say Hello");
    const ours = await scriptKilobytes(`${server.url}/w/${owner.workspace}/threads/${thread.id}`, server.url);
    const theirs = await scriptKilobytes(hapi.url);
    const version = await timesOf(() => hapi.run(["--version"]));
    const rows = [
      compare("JavaScript to open a thread, gzipped", "kB", [ours], [theirs], { atMostTimes: 0.25 }),
      compare("--version", "ms", await timesOf(() => device.cli("--version")), version, { atMostTimes: 0.5 }),
      compare("status, against the peer's --version", "ms", await timesOf(() => device.cli("status")), version, {
        atMostTimes: 1,
      }),
    ];
    const daemonPid = await device.daemonPid();
    await sleep(SETTLE_MS);
    const [hub, daemon] = [hapi.serverPids.map(residentMegabytes), residentMegabytes(daemonPid)];
    return [
      ...rows,
      compare("Idle server, without the database", "MB", [residentMegabytes(server.pid ?? NaN)], hub, { atMost: 150 }),
      { name: "Idle server, of which private", unit: "MB", muster: privateMegabytes(server.pid ?? NaN) },
      { name: "Idle daemon", unit: "MB", muster: daemon, target: "≤ 80 MB", met: daemon <= 80 },
      { name: "Idle daemon, of which private", unit: "MB", muster: privateMegabytes(daemonPid) },
      ...(await startUp(server, hapi)),
    ];
  } finally {
    await device.stop();
  }
}
