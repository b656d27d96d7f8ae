import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REAL_CLIS } from "../fixtures/real-clis";
import { deviceWithTwoAgents } from "./two-agents";

test("the real Claude Code meets a 429 in mid-task, and the real Codex finishes it", async () => {
  const { device, models } = await deviceWithTwoAgents();
  const cwd = device.folder("project");
  models.claude.script(REAL_CLIS.claude.tools.write(join(cwd, "first.txt"), "one\n"), { status: 429 });
  models.codex.script(REAL_CLIS.codex.tools.shell("cat first.txt first.txt > second.txt"), {
    say: "Both files are there.",
  });

  const job = await device.json(
    "dispatch",
    "use claude to write two files",
    "--fallback",
    "codex",
    "--cwd",
    cwd,
    "--sync",
  );

  expect(job).toMatchObject({
    status: "completed",
    stdout: "Both files are there.",
    handovers: [{ from: "claude", to: "codex", failure: { reason: "quota" } }],
  });
  expect(readFileSync(join(cwd, "second.txt"), "utf8")).toBe("one\none\n");
  expect(models.codex.prompts()[0]).toMatch(/write two files[^]*Another agent began[^]*first\.txt","result":"done"/);
});
