import { readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import { completeTurn, driveAgent } from "../fixtures/driven-agent";
import { call } from "../fixtures/scripted-model";
import { realAgent, saveFile } from "./real-agent";

test("a call says where it runs or searches, and a search cannot be told to open what git ignores", async () => {
  const { model, cwd, start } = await realAgent("gemini");
  await saveFile(`${cwd}/src/a.txt`, "");
  model.script(
    call("run_shell_command", { command: "pwd", dir_path: "src" }),
    call("glob", { pattern: "*.txt" }),
    call("list_directory", { dir_path: "src" }),
    call("grep_search", { pattern: "a", dir_path: "src", include_pattern: "*.env" }),
    call("grep_search", { pattern: "a", no_ignore: true }),
    { say: "Done." },
  );
  const turn = await completeTurn(await start(), "Go");
  expect(turn.permits).toMatchObject([
    { command: "pwd", cwd: "src" },
    { paths: [cwd], scope: { namesOnly: true } },
    { paths: [cwd], scope: { namesOnly: true } },
    { paths: ["src"], scope: { globs: ["*.env"] } },
  ]);
});

test("has no sub-agents and no plan mode, for which it could not ask", async () => {
  const { model, start } = await realAgent("gemini");
  model.script(
    call("invoke_agent", { agent_name: "generalist", prompt: "Look around" }),
    call("enter_plan_mode"),
    call("write_todos", { todos: [{ description: "Search", status: "pending" }] }),
    { say: "Done." },
  );
  const turn = await completeTurn(await start(), "Go");
  expect(model.prompts().at(-1)).toMatch(/invoke_agent.{1,3}not found[^]*enter_plan_mode.{1,3}not found/);
  expect(turn).toMatchObject({ permits: [{ kind: "internal" }], text: "Done." });
});

test("without a login it does not start, and says why", async () => {
  const { env } = await realAgent("gemini");
  const { start, processes } = await driveAgent("gemini", { ...env, LLM_API_KEY: "" });
  await expect(start()).rejects.toMatchObject({ failure: { reason: "auth" } });
  expect(await processes()).toEqual([]);
});

test("the person's deny rules hold, and their exceptions to them are asked about", async () => {
  const { model, tools, cwd, home, start } = await realAgent("gemini");
  const rule = (prefix, decision, priority) =>
    `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${prefix}"\ndecision = "${decision}"\npriority = ${priority}\n`;
  await saveFile(`${home}/.gemini/policies/own.toml`, rule("touch", "deny", 1) + rule("touch kept", "allow", 2));
  model.script(tools.shell("touch denied"), tools.shell("touch kept"), { say: "Done." });
  const turn = await completeTurn(await start(), "Go");
  expect(turn.permits).toMatchObject([{ command: "touch kept" }]);
  expect(await readdir(cwd)).toEqual(["kept"]);
});
