import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Home } from "../state/home";
import { Folder } from "./config/folder";
import { Pilot } from "./pilot";
import type { Services } from "./round/crew";
import { runRound } from "./round/run";
import type { State } from "./state";

vi.mock("./round/run");

test("with no loop on, a pause that ends by itself takes up the work that waits to be pushed", async () => {
  const root = mkdtempSync(join(tmpdir(), "autopilot-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const config = join(root, "autopilot.json");
  writeFileSync(config, '{ "repo_url": "remote" }');
  const state: State = { version: 1, id: randomUUID(), home: root, config, choices: { local: true }, loop: "off" };
  const pilot = new Pilot({ home: new Home(root) } as Services, new Folder(config), state);
  pilot.ledger.save();
  vi.mocked(runRound)
    .mockImplementationOnce((_services, { open }) => {
      open.candidate = { base: "a", tree: "b", cli: "codex", runId: randomUUID() };
      return Promise.resolve({ status: "failed", message: "", pause: { cause: "offline", resumesAt: 1 } });
    })
    .mockResolvedValueOnce({ status: "pushed", message: "" });

  pilot.runNow();

  await expect.poll(() => pilot.ledger.rounds).toMatchObject([{ round_id: 1, status: "pushed" }]);
  expect(pilot.status.state).toBe("stopped");
});
