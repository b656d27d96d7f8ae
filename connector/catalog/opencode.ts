import { randomUUID } from "node:crypto";
import { pathToFileURL } from "node:url";
import { packageFile } from "../platform/paths";
import { type CatalogEntry, WITH_SCRIPTS } from "./entry";
import {
  ANY_PROVIDER_SETTINGS,
  anyProviderVariables,
  type Llm,
  llmOf,
  providerOf,
  requireModel,
  withVariables,
} from "./llm";
import { projectFiles, refusePlugins } from "./repository";

export const opencode: CatalogEntry = {
  type: "opencode",
  title: "OpenCode",
  description: "An open-source coding agent, with the model provider of your choice.",
  bin: "opencode",
  install: { kind: "npm", package: "opencode-ai", args: WITH_SCRIPTS },
  settings: ANY_PROVIDER_SETTINGS,
  loginHint: "Run `opencode auth login`, or set LLM_MODEL and LLM_API_KEY.",
  inherits: anyProviderVariables(/OPENCODE_(API_KEY|CONFIG|CONFIG_DIR)/),
  resumeArgs: (id) => ["--session", id],
  enforces: { asks: "everything" },
  async driver(launch, signal) {
    const { startAcp } = await import("../drivers/acp/driver");
    const { opencodeDialect } = await import("../drivers/acp/opencode");
    return startAcp(launch, signal, opencodeDialect);
  },
  async program({ env, args = [], cwd, guarded }) {
    if (guarded) refusePlugins("OpenCode", (await import("./opencode-plugins")).projectPlugins({ cwd, env }));
    const llm = llmOf(env);
    // Without the project's configuration, OpenCode would leave out its instructions too.
    const instructions = guarded ? projectInstructions(cwd, env) : undefined;
    const config = {
      ...modelConfig(llm),
      instructions,
      plugin: [pathToFileURL(packageFile("dist/opencode-plugin.js")).href],
    };
    const variables = {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      OPENCODE_DISABLE_PROJECT_CONFIG: guarded ? "1" : undefined,
      LLM_API_KEY: llm.apiKey,
      // OpenCode also serves HTTP on loopback, by default to any user of the machine.
      OPENCODE_SERVER_PASSWORD: randomUUID(),
    };
    return { command: "opencode", args: ["acp", ...args], env: withVariables(env, variables) };
  },
};

function projectInstructions(cwd: string, env: Record<string, string>): string[] {
  const named = (name: string): string[] => projectFiles({ cwd, env }, [name]);
  return [named("AGENTS.md"), named("CLAUDE.md")].find((files) => files.length > 0) ?? [];
}

/** Where it cannot use the model, OpenCode would silently send the prompt to a free one at another provider. */
function using(provider: string, model: string): object {
  return { model: `${provider}/${model}`, enabled_providers: [provider] };
}

function modelConfig(llm: Llm): object {
  const apiKey = llm.apiKey && "{env:LLM_API_KEY}";
  if (llm.server) {
    const model = requireModel(llm);
    const options = { baseURL: llm.server.versioned, apiKey };
    const muster = { npm: "@ai-sdk/openai-compatible", options, models: { [model]: {} } };
    return { ...using("muster", model), provider: { muster } };
  }
  const { provider, model } = providerOf(llm);
  return { ...(model && using(provider, model)), provider: apiKey && { [provider]: { options: { apiKey } } } };
}
