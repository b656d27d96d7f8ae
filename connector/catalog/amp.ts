import type { CatalogEntry } from "./entry";
import { llmOf, llmSettings, withVariables } from "./llm";

export const amp: CatalogEntry = {
  type: "amp",
  title: "Amp",
  description: "The coding agent of ampcode.com. Tested against a stand-in only.",
  bin: "amp",
  install: { kind: "script", command: "curl -fsSL https://ampcode.com/install.sh | bash" },
  settings: llmSettings(
    "An Amp access token.",
    "The address of the Amp service.",
    "A mode, such as low or high: Amp picks the model.",
  ),
  loginHint: "Run `amp login`, or set LLM_API_KEY.",
  inherits: /^AMP_(API_KEY|URL|SETTINGS_FILE)$/,
  resumeArgs: (id) => ["threads", "continue", id],
  enforces: { asks: "nothing", unasked: "Every tool call. Only Amp's own permission rules apply." },
  driver: async (launch) => (await import("../drivers/amp")).startAmp(launch),
  program({ env, args = [] }) {
    const { apiKey, server, model } = llmOf(env);
    return {
      command: "amp",
      // Otherwise the file that is open in the owner's editor goes with every prompt.
      args: ["--no-ide", ...(model ? [`--mode=${model}`] : []), ...args],
      env: withVariables(env, { AMP_API_KEY: apiKey, AMP_URL: server?.root }),
    };
  },
};
