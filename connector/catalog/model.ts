import { RunFailure } from "../drivers/failure";
import type { CatalogEntry } from "./entry";
import { ANY_PROVIDER_SETTINGS, badSetting, llmOf, providerOf, requireModel, withVariables } from "./llm";

const SERVERS: Record<string, string> = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
};

export const model: CatalogEntry = {
  type: "model",
  title: "A model",
  description: "A direct call to an OpenAI-compatible or Anthropic model, such as one in Ollama. No CLI and no tools.",
  settings: [
    ...ANY_PROVIDER_SETTINGS,
    {
      name: "LLM_API",
      description: "The API that the server at LLM_BASE_URL speaks: openai (the default) or anthropic.",
    },
  ],
  loginHint: "Set LLM_MODEL, and LLM_API_KEY or LLM_BASE_URL.",
  inherits: /^(OPENAI|ANTHROPIC)_API_KEY$/,
  enforces: { asks: "everything" },
  driver: async (launch) => (await import("../drivers/model")).startModel(launch),
  program({ env, args = [] }) {
    if (args.length > 0) {
      throw new RunFailure("agent_error", "A model is no program, and takes no arguments.", "Leave them out.");
    }
    const llm = llmOf(env);
    const name = requireModel(llm, "model");
    const { server, apiKey } = llm;
    const usualApi = server?.versioned === SERVERS.anthropic ? "anthropic" : "openai";
    const { provider, model } = server
      ? { provider: env.LLM_API?.trim().toLowerCase() || usualApi, model: name }
      : providerOf(llm);
    if (!SERVERS[provider]) {
      throw server
        ? badSetting("LLM_API must be openai or anthropic.", "LLM_API=openai")
        : badSetting(`LLM_BASE_URL must say where ${name} is served.`, "LLM_BASE_URL=URL");
    }
    // A provider's own key goes to no other server.
    const key = apiKey ?? (server ? undefined : env[`${provider.toUpperCase()}_API_KEY`]);
    if (!key && !server) {
      const remedy =
        "Set LLM_API_KEY, or LLM_BASE_URL for a server that needs no key: agent-connector env model --set NAME=VALUE";
      throw new RunFailure("auth", `There is no key for ${provider}.`, remedy);
    }
    const baseUrl = server?.versioned ?? SERVERS[provider];
    const settings = { LLM_API: provider, LLM_BASE_URL: baseUrl, LLM_MODEL: model, LLM_API_KEY: key };
    return { command: "", args: [], env: withVariables({}, settings) };
  },
};
