import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse, stringify } from "smol-toml";
import * as z from "zod";
import { RunFailure } from "../drivers/failure";
import { homeIn } from "../platform/paths";
import { generatedFile } from "./files";

/** Gemini's priorities end at 999, and those of its own settings at 900. */
const PRIORITY = { forbidden: 999, person: 998, rest: 901 };

/** Switches off Gemini's list of shell commands that run unasked as known to be safe. */
const ANY_ARGUMENTS = { argsPattern: ".*" };

const OUR_RULES = [
  // Over ACP, Gemini cannot ask for a sub-agent's calls, and leaves plan mode without asking.
  { toolName: ["invoke_agent", "enter_plan_mode", "exit_plan_mode"], decision: "deny", priority: PRIORITY.forbidden },
  // Its approval would not show that the search also opens what git ignores.
  { toolName: "grep_search", argsPattern: '"no_ignore":true', decision: "deny", priority: PRIORITY.forbidden },
  { toolName: "*", ...ANY_ARGUMENTS, decision: "ask_user", priority: PRIORITY.rest },
];

const Rule = z.looseObject({ decision: z.string(), priority: z.number() });
type Rule = z.infer<typeof Rule>;
const Policy = z.object({ rule: z.array(Rule).default([]) });

/**
 * Policy files under which Gemini asks for every call. Naming any makes it skip the person's own, so those are copied in
 * their order, with each `allow` turned into an ask. They stay separate files, as Gemini drops a faulty one whole.
 */
export async function writePolicies(env: Record<string, string>, stateDir: string): Promise<string[]> {
  if (stateDir.includes(",")) {
    const message = `Gemini CLI splits paths at commas, so it cannot read ${stateDir}.`;
    throw new RunFailure("policy", message, "Set AGENT_CONNECTOR_HOME to a folder without one.");
  }
  const own = await readPolicies(join(env.GEMINI_CLI_HOME ?? homeIn(env), ".gemini", "policies"));
  const ranks = [...new Set(own.flat().map(({ priority }) => priority))].sort((a, b) => b - a);
  const copy = (rule: Rule): Rule => ({
    ...(rule.decision !== "deny" && !rule.commandPrefix && !rule.commandRegex && ANY_ARGUMENTS),
    ...rule,
    decision: rule.decision === "deny" ? "deny" : "ask_user",
    priority: Math.max(PRIORITY.person - ranks.indexOf(rule.priority), PRIORITY.rest + 1),
  });
  const policies = [OUR_RULES, ...own.map((rules) => rules.map(copy))];
  return Promise.all(policies.map((rule) => generatedFile(stateDir, "toml", stringify({ rule }))));
}

async function readPolicies(folder: string): Promise<Rule[][]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  const files = names.filter((name) => name.endsWith(".toml")).map((name) => join(folder, name));
  return Promise.all(
    files.map(async (file) => {
      try {
        return Policy.parse(parse(await readFile(file, "utf8"))).rule;
      } catch (error) {
        const cause = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
        throw new RunFailure("policy", `${file} cannot be read: ${cause}`, "Mend it or remove it.");
      }
    }),
  );
}
