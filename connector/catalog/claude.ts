import { type CatalogEntry, WITH_SCRIPTS } from "./entry";
import { llmOf, llmSettings, withVariables } from "./llm";

const ARGS = [
  "--permission-mode=default",
  // An ask rule outranks every allow rule of the person and the repository, and leaves their deny rules in force.
  `--settings=${JSON.stringify({ permissions: { ask: ["*"] } })}`,
  // Unless named, these two are left out, and every search is a shell command that needs an approval.
  "--allowedTools=Glob,Grep",
  // Nothing may go on, or wake the agent, after its turn: there would be no run to show it or to ask in.
  "--disallowedTools=Monitor,ScheduleWakeup,Workflow",
];

const ENV = {
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  CLAUDE_CODE_DISABLE_CRON: "1",
  // These two select TodoWrite, which gives the whole plan in each call.
  CLAUDE_CODE_ENABLE_TODO_TOOLS: "1",
  CLAUDE_CODE_ENABLE_TASKS: "0",
};

export const claude: CatalogEntry = {
  type: "claude",
  title: "Claude Code",
  description: "Anthropic's coding agent, with a Claude subscription or an API key.",
  bin: "claude",
  install: { kind: "npm", package: "@anthropic-ai/claude-code", args: WITH_SCRIPTS },
  settings: llmSettings("An Anthropic API key.", "A server that speaks Anthropic's API.", "Such as sonnet or opus."),
  loginHint: "Run `claude auth login`, or set LLM_API_KEY.",
  inherits:
    /^(ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_TOKEN|USE_(BEDROCK|VERTEX|FOUNDRY)|GIT_BASH_PATH)|AWS_(PROFILE|REGION|BEARER_TOKEN_BEDROCK)|CLOUD_ML_REGION)$/,
  resumeArgs: (id) => ["--resume", id],
  enforces: { asks: "everything" },
  driver: async (launch, signal) => (await import("../drivers/claude/driver")).startClaude(launch, signal),
  program({ env, args = [], cwd, guarded }) {
    const { apiKey, server, model } = llmOf(env);
    // A token would outrank the key.
    const key = apiKey && { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_AUTH_TOKEN: "" };
    const variables = { ...ENV, ...key, ANTHROPIC_BASE_URL: server?.root, ANTHROPIC_MODEL: model };
    if (!guarded) return { command: "claude", args: [...ARGS, ...args], env: withVariables(env, variables) };
    // As an added folder, the project gives its instructions and skills, but no hooks, servers or settings.
    return {
      command: "claude",
      args: [...ARGS, "--setting-sources=user", `--add-dir=${cwd}`, ...args],
      env: withVariables(env, { ...variables, CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1" }),
    };
  },
};
