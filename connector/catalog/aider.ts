import type { CatalogEntry } from "./entry";
import {
  ANY_PROVIDER_SETTINGS,
  anyProviderVariables,
  llmOf,
  NO_KEY,
  providerKey,
  requireModel,
  withVariables,
} from "./llm";

const ARGS = [
  // Nobody can answer its questions, so those to which yes would be wrong are switched off.
  "--yes-always",
  "--no-gitignore",
  "--no-check-update",
  "--no-show-release-notes",
  "--no-show-model-warnings",
  "--no-analytics",
  "--no-detect-urls",
  "--no-suggest-shell-commands",
  // Committing is for the person to decide.
  "--no-auto-commits",
  "--no-dirty-commits",
  "--no-pretty",
  "--no-fancy-input",
];

/** Python would hold its output back, and wrap its messages at 80 columns. */
const ENV = { PYTHONUNBUFFERED: "1", PYTHONUTF8: "1", COLUMNS: "10000" };

export const aider: CatalogEntry = {
  type: "aider",
  title: "Aider",
  description: "An open-source pair programmer that edits files. Tested against a stand-in only.",
  bin: "aider",
  install: {
    kind: "script",
    command: "curl -LsSf https://aider.chat/install.sh | sh",
    uninstall: "uv tool uninstall aider-chat",
  },
  settings: ANY_PROVIDER_SETTINGS,
  loginHint: "Set LLM_MODEL and LLM_API_KEY, or put the key in ~/.aider.conf.yml.",
  inherits: anyProviderVariables(/AIDER_\w+/),
  enforces: { asks: "nothing", unasked: "Reading and editing files, and its configured lint and test commands." },
  driver: async (launch) => (await import("../drivers/aider")).startAider(launch),
  program({ env, args = [] }) {
    const llm = llmOf(env);
    const model = llm.server ? `openai/${requireModel(llm)}` : llm.model;
    const access = llm.server
      ? { AIDER_OPENAI_API_BASE: llm.server.versioned, AIDER_OPENAI_API_KEY: llm.apiKey ?? NO_KEY }
      : providerKey(llm);
    return {
      command: "aider",
      args: [...ARGS, ...(model ? [`--model=${model}`] : []), ...args],
      env: withVariables(env, { ...ENV, ...access }),
    };
  },
};
