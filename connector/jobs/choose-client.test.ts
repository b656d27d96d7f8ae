import { expect, test } from "vitest";
import { chooseClient } from "./choose-client";

const TYPES = ["claude", "codex", "gemini", "opencode", "amp"];

test.each([
  ["use codex to write tests", ["claude"], "codex"],
  ["Ask Claude Code to review what codex wrote", TYPES, "claude"],
  ["review what codex wrote, using open-code", TYPES, "opencode"],
  ["Gemini, fix the build.", TYPES, "gemini"],
  ["用gemini写测试", TYPES, "gemini"],
  ["fix the gemini driver", ["claude"], "claude"],
  ["update CLAUDE.md with an example from src/gemini/", TYPES, "codex"],
  ["write tests", ["opencode", "gemini", "claude"], "claude"],
  ["write tests", ["gemini"], "gemini"],
  ["write tests", [], undefined],
])("%j with %j installed goes to %s", (sentence, installed, client) => {
  expect(chooseClient(sentence, TYPES, installed)).toBe(client);
});
