import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { completeTurn, driveAgent } from "../fixtures/driven-agent";
import { realAgent, saveFile } from "./real-agent";

test("works with the person's own model and stored login, and shows a reasoning model's thoughts", async () => {
  const {
    model,
    home,
    env: { HOME, PATH },
  } = await realAgent("openclaw");
  const env = { HOME, PATH };
  const models = [{ id: "own-model", name: "Own", reasoning: true }];
  await saveFile(join(home, ".openclaw/openclaw.json"), {
    agents: { defaults: { model: { primary: "own/own-model" }, thinkingDefault: "low" } },
    models: { providers: { own: { baseUrl: `${model.url}/v1`, api: "openai-completions", models } } },
  });
  const login = ["models", "auth", "paste-api-key", "--provider", "own"];
  await execa("openclaw", login, { env, extendEnv: false, cwd: home, input: "a-stored-dummy-key\n" });

  model.script({ think: "Let me see.", say: "Done.", pauseMs: 50 });
  const { start } = await driveAgent("openclaw", env);
  const turn = await completeTurn(await start(), "Go");
  expect([...model.keys, ...model.models]).toEqual(["a-stored-dummy-key", "own-model"]);
  expect(
    turn
      .eventsOf("thought")
      .map(({ text }) => text)
      .join(""),
  ).toBe("Let me see.");
});
