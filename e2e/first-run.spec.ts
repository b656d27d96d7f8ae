import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { until } from "./fixtures/api";
import { SCRIPTED_AGENT } from "./fixtures/device";
import { TestServer } from "./fixtures/server";
import { setUp } from "./pages/account";
import { test } from "./pages/test";
import { ThreadPage } from "./pages/thread";
import { addAgent, addFoundAgent, confirm, goTo, pairingCommand, runRows } from "./pages/workspace";

test.use({
  async server({}, provide) {
    const server = await TestServer.start({ MUSTER_DATA_DIR: mkdtempSync(join(tmpdir(), "empty-")) });
    await provide(server);
    await server.stop();
  },
});

test("from an empty data folder to a streamed reply, and on to unpairing", async ({ page, server, device }) => {
  // Only catalog types can be added from the browser, so the scripted agent stands in for one that speaks ACP.
  const standIn = `#!/bin/sh\nif [ "$1" = --version ]; then echo 1.2.3; else exec ${SCRIPTED_AGENT}; fi\n`;
  writeFileSync(join(device.bin, "gemini"), standIn, { mode: 0o755 });

  await setUp(page, await until(() => server.setupUrl));
  await expect(page.getByText("Only this machine can reach the server")).toBeVisible();
  const [, connect = ""] = (await pairingCommand(page)).split("&& agent-connector ");
  await device.cli(...connect.split(" "), "--name", "laptop", "--yes");
  await expect(page.getByText("laptop is paired.")).toBeVisible();
  await addFoundAgent(page, "Gemini CLI");

  const thread = new ThreadPage(page);
  const gate = join(device.root, "gate");
  await thread.send(`@gemini say First half. then wait ${gate} then say Second half.`);
  const reply = thread.turns("gemini-owner");
  await expect(reply).toContainText("First half.");
  await expect(page.getByRole("img", { name: "An agent is working" })).toBeVisible();
  const element = await reply.elementHandle();
  writeFileSync(gate, "");
  await thread.settled();
  await expect(reply.locator(".markdown")).toHaveText(["First half.", "Second half."]);
  expect(await element?.evaluate((node) => node.isConnected), "the live reply became the message").toBe(true);

  await goTo(page, "Runs");
  await expect(runRows(page)).toHaveText([/Completed.*First half/]);

  await addAgent(page, "Gemini CLI", "reviewer");
  const agent = page.getByRole("listitem").filter({ hasText: "reviewer" });
  await agent.getByRole("button", { name: "Stop" }).click();
  await expect(agent).toContainText("Stopped");
  await agent.getByRole("button", { name: "Start" }).click();
  await expect(agent).toContainText("Online");
  await agent.getByRole("link", { name: "Details" }).click();
  await confirm(page, "Remove", "reviewer");
  await expect(page.getByRole("list", { name: "Agents" }).getByRole("listitem")).toHaveText([/^gemini-owner/]);
  expect(await device.cli("status")).not.toContain("reviewer");

  await goTo(page, "Devices");
  await expect(page.getByRole("listitem")).toContainText("Gemini CLI 1.2.3");
  await confirm(page, "Unpair", "laptop");
  await expect(page.getByText("No devices yet")).toBeVisible();
});
