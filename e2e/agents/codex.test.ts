import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { completeTurn, driveAgent } from "../fixtures/driven-agent";
import { call } from "../fixtures/scripted-model";
import { realAgent, saveFile } from "./real-agent";

test("an approval shows both ends of a move and another folder, and a plan is shown", async () => {
  const { model, tools, cwd, home, start } = await realAgent("codex", ["-c", "tools.update_plan.enabled=true"]);
  const [from, to] = [join(cwd, "a.txt"), join(cwd, "b.txt")];
  await saveFile(from, "1\n2\n");
  const patch = "*** Begin Patch\n*** Update File: a.txt\n*** Move to: b.txt\n@@\n-2\n+two\n*** End Patch";
  model.script(
    call("update_plan", { plan: [{ step: "Move it", status: "in_progress" }] }),
    tools.shell(`apply_patch <<'END'\n${patch}\nEND`),
    call("exec_command", { cmd: "pwd", workdir: home }),
    { say: "Done." },
  );
  const turn = await completeTurn(await start(), "Go");
  expect(turn.eventsOf("plan")).toMatchObject([{ entries: [{ text: "Move it", status: "in_progress" }] }]);
  expect(turn.permits).toMatchObject([
    { kind: "edit", paths: [from, to], edits: [{ path: from, oldText: "1\n2\n", newText: "1\ntwo\n" }] },
    { command: "pwd", cwd: home },
  ]);
  expect([from, to].map(existsSync)).toEqual([false, true]);
});

test("without a login it does not start, and says why", async () => {
  const { env } = await realAgent("codex");
  const { start, processes } = await driveAgent("codex", { ...env, LLM_API_KEY: "", LLM_BASE_URL: "" });
  await expect(start()).rejects.toMatchObject({ failure: { reason: "auth" } });
  expect(await processes()).toEqual([]);
});
