// A throwaway server, device and workspace with the scripted agent. Everything is deleted when it stops.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createOwner, newThread } from "../e2e/fixtures/api";
import { TestDevice } from "../e2e/fixtures/device";
import { SERVER_CLI, TestServer } from "../e2e/fixtures/server";
import { newSecret } from "../server/platform/secrets";
import useScratchFolder from "./testing/scratch-folder";

const stopped = new Promise((resolve) => {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
});
const removeScratchFolder = await useScratchFolder();
console.log("Starting the demo...");

const person = { name: "Demo Owner", email: "demo@example.com", password: newSecret().slice(0, 12) };
const server = await TestServer.start({ PORT: process.env.PORT ?? "0" }, SERVER_CLI, []);
const device = new TestDevice();
try {
  const owner = await createOwner(server.url, { ...person, workspace: "Demo (scripted agent)" });
  await device.pair(owner, "demo-device");
  const folder = await device.addScriptedAgent("scripted");
  writeFileSync(join(folder, "README.md"), "# Sample project\n\nThe scripted agent works in this temporary folder.\n");

  const review = await newThread(owner, "An approval that waits for you");
  await review.post("The agent's folder has a README, but no release notes yet.");
  const welcome = await newThread(owner, "Start here");
  await review.ask("@scripted plan then read README.md");
  await review.post("@scripted write NOTES.md The first release pairs devices and streams runs.");
  await device.addScriptedAgent("scripted-guide");
  await welcome.ask("@scripted-guide what can you do?");

  console.log(`
The demo is running. Its agents are scripted: there is no model behind them.

  Open      ${server.url}
  Email     ${person.email}
  Password  ${person.password}

Press Ctrl-C to stop it and delete its data.`);
  await stopped;
} finally {
  await device.stop();
  await server.stop();
  await removeScratchFolder();
}
