import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { allEvents, createOwner, finished, newThread } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";
import { prepareRealCli, REAL_CLIS } from "../fixtures/real-clis";
import { startScriptedModel } from "../fixtures/scripted-model";

let server, owner;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
});
afterAll(() => server.close());

test.each([
  ["claude", "mcp__muster__attach", "/greet", "--print"],
  ["gemini", "mcp_muster_attach", "/memory list", "--prompt"],
])(
  "the real %s reads and attaches files unasked, takes a slash command, and resumes in a terminal",
  async (type, attach, slash, headless) => {
    const model = await startScriptedModel();
    const device = new TestDevice();
    onTestFinished(async () => void (await Promise.all([device.stop(), model.stop()])));
    const { bin, variables, env } = await prepareRealCli(type, device.userHome, model.url);
    device.env.PATH = `${bin}:${device.env.PATH}`;
    const cwd = device.folder("project");
    for (const [file, text] of [
      [join(device.userHome, ".claude/commands/greet.md"), "Greet the orchard."],
      [join(cwd, "GEMINI.md"), "Be brief."],
    ]) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    await device.pair(owner);
    await device.cli("env", type, ...Object.entries(variables).flatMap((variable) => ["--set", variable.join("=")]));
    await device.cli("create", type, "--type", type, "--cwd", cwd);
    await device.cli("connect", type);

    const thread = await newThread(owner);
    const upload = { method: "POST", body: "disk full at noon", headers: { authorization: `Bearer ${owner.token}` } };
    const { id } = await (await fetch(`${server.url}/api/files?threadId=${thread.id}&name=crash.log`, upload)).json();
    model.script(
      REAL_CLIS[type].tools.read(join(device.connectorHome, "files", thread.id, id, "crash.log")),
      { call: { name: attach, input: { path: "GEMINI.md" } } },
      { say: "It ran out of disk." },
    );
    const { runIds } = await owner.api.messages.post.mutate({
      threadId: thread.id,
      text: `@${type} why?`,
      fileIds: [id],
    });
    expect((await finished(owner, runIds[0])).output).toBe("It ran out of disk.");
    expect((await allEvents(owner, runIds[0])).map((event) => event.type)).not.toContain("approval");
    expect(model.prompts().at(-1)).toContain("disk full at noon");
    const { items } = await owner.api.messages.list.query({ threadId: thread.id });
    expect(items.flatMap(({ files }) => files.map(({ name }) => name))).toEqual(["crash.log", "GEMINI.md"]);

    model.script({ say: "Hello." });
    const { output } = await thread.ask(`@${type} ${slash}`);
    expect(type === "claude" ? model.prompts().at(-1) : output).toContain(
      type === "claude" ? "<command-name>/greet" : "GEMINI.md",
    );

    const { program, args } = await device.json("resume", type, thread.id);
    const native = {
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: "dummy",
      GOOGLE_GEMINI_BASE_URL: model.url,
      GEMINI_API_KEY: "dummy",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    };
    const resumed = await device.shell([program, ...args, headless, "again"].join(" "), {
      cwd,
      env: { ...env, ...native },
    });
    expect(model.prompts().at(-1), resumed.stderr).toMatch(/It ran out of disk[^]*again/);
  },
);
