import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Home } from "../state/home";
import { Autopilot } from "./autopilot";
import { Folder } from "./config/folder";
import { runRound } from "./round/run";
import type { Services } from "./services";
import type { State } from "./state";

vi.mock("./round/run");

test("with no loop on, a pause that ends by itself takes up the work that waits to be pushed", async () => {
  const root = mkdtempSync(join(tmpdir(), "autopilot-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const config = join(root, "autopilot.json");
  writeFileSync(config, '{ "repo_url": "remote" }');
  const state: State = { version: 1, id: randomUUID(), home: root, config, choices: { local: true }, loop: "off" };
  const autopilot = new Autopilot({ home: new Home(root) } as Services, new Folder(config), state);
  autopilot.ledger.save();
  vi.mocked(runRound)
    .mockImplementationOnce((_services, { open }) => {
      open.candidate = { base: "a", tree: "b", cli: "codex", runId: randomUUID() };
      return Promise.resolve({ status: "failed", message: "", pause: { cause: "offline", resumesAt: 1 } });
    })
    .mockResolvedValueOnce({ status: "pushed", message: "" });

  autopilot.runNow();

  await expect.poll(() => autopilot.ledger.rounds).toMatchObject([{ round_id: 1, status: "pushed" }]);
  expect(autopilot.status.state).toBe("stopped");
});
