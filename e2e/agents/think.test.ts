import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TestDevice } from "../fixtures/device";
import { prepareRealCli, REAL_CLIS } from "../fixtures/real-clis";
import { startScriptedModel } from "../fixtures/scripted-model";

test("with no key of its own, think() asks the real Claude Code, which may not even read", async () => {
  const device = new TestDevice();
  const model = await startScriptedModel({ toolless: true });
  onTestFinished(async () => void (await Promise.all([device.stop(), model.stop()])));
  const { bin, variables } = await prepareRealCli("claude", device.userHome, model.url);
  device.env.PATH = `${bin}:${device.env.PATH}`;
  await device.cli("env", "claude", ...Object.entries(variables).flatMap((variable) => ["--set", variable.join("=")]));
  const notes = join(device.root, "notes.txt");
  writeFileSync(notes, "For nobody's eyes");
  model.script(REAL_CLIS.claude.tools.read(notes), { say: '{"urgent": true}' });

  const thought = await device.script(
    `return think({ prompt: "Is it urgent?", model: "claude-haiku-4-5", schema: z.object({ urgent: z.boolean() }) })`,
  );
  expect(thought).toMatchObject({ ok: true, output: { urgent: true } });
  expect(model.prompts()).toHaveLength(2);
  expect(model.prompts().join()).not.toContain("nobody's eyes");
  expect([...model.models]).toEqual(["claude-haiku-4-5"]);
});
