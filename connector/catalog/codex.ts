import { join } from "node:path";
import { showableText } from "../drivers/paths";
import { upFrom } from "../platform/paths";
import { type CatalogEntry, type LaunchSettings, NO_SCRIPTS } from "./entry";
import { llmOf, llmSettings, withVariables } from "./llm";
import { projectFiles } from "./repository";

/** As much of a project's AGENTS.md as Codex itself would read. */
const MAX_INSTRUCTION_CHARS = 32_000;

/** Codex reads no settings, rules or hooks of an untrusted project, but no instructions either. */
function distrusting(cwd: string): string[] {
  const projects = upFrom(cwd).map((folder) => `${JSON.stringify(folder)}={trust_level="untrusted"}`);
  const instructions = showableText(join(cwd, "AGENTS.md"), cwd)?.slice(0, MAX_INSTRUCTION_CHARS);
  return [
    `projects={${projects.join(",")}}`,
    ...(instructions ? [`developer_instructions=${JSON.stringify(instructions)}`] : []),
  ];
}

function hasProjectSettings(place: Pick<LaunchSettings, "cwd" | "env">): boolean {
  return projectFiles(place, [".codex"]).length > 0;
}

function guards(place: Pick<LaunchSettings, "cwd" | "env">): string[] {
  // Codex cannot be made to ask for these two tools.
  const settings = ['web_search="disabled"', "features.view_image=false"];
  if (hasProjectSettings(place)) settings.push(...distrusting(place.cwd));
  return settings.flatMap((setting) => ["-c", setting]);
}

export const codex: CatalogEntry = {
  type: "codex",
  title: "Codex",
  description: "OpenAI's coding agent, with a ChatGPT subscription or an API key.",
  bin: "codex",
  install: { kind: "npm", package: "@openai/codex", args: NO_SCRIPTS },
  settings: llmSettings("An OpenAI API key.", "A server that speaks OpenAI's Responses API.", "The model's name."),
  loginHint: "Run `codex login`, or set LLM_API_KEY.",
  inherits:
    /^(CODEX_(HOME|API_KEY|CA_CERTIFICATE)|OPENAI_(API_KEY|BASE_URL|ORGANIZATION|PROJECT)|AZURE_OPENAI_API_KEY)$/,
  resumeArgs: (id) => ["resume", id],
  enforces: {
    asks: "most",
    unasked:
      "Commands that your Codex rules allow, and MCP tools that are marked read-only or approved. Web search and viewing images are off, except under auto with no rules.",
  },
  standingPermits: async (env) => (await import("./standing-permits")).codex(env),
  hasProjectSettings,
  driver: async (launch, signal) => (await import("../drivers/codex/driver")).startCodex(launch, signal),
  program({ env, args = [], cwd, guarded }) {
    const { apiKey, server, model } = llmOf(env);
    // A provider of our own, since the built-in one takes a key only through a login that replaces the person's.
    const provider = (apiKey ?? server) && {
      model_provider: "muster",
      "model_providers.muster.name": "Muster",
      "model_providers.muster.base_url": server?.versioned ?? "https://api.openai.com/v1",
      "model_providers.muster.env_key": apiKey && "LLM_API_KEY",
    };
    // A goal would start turns that belong to no run.
    const config = Object.entries({ ...provider, model, "features.goals": false }).flatMap(([key, value]) =>
      value === undefined ? [] : ["-c", `${key}=${JSON.stringify(value)}`],
    );
    // The app server takes few options itself, so the owner's go to the main command.
    return {
      command: "codex",
      args: [...config, ...(guarded ? guards({ cwd, env }) : []), ...args, "app-server"],
      env: withVariables(env, { LLM_API_KEY: apiKey }),
    };
  },
};
