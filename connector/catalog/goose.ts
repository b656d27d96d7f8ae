import type { CatalogEntry } from "./entry";
import {
  ANY_PROVIDER_SETTINGS,
  anyProviderVariables,
  type Llm,
  llmOf,
  NO_KEY,
  providerKey,
  providerOf,
  requireModel,
  withVariables,
} from "./llm";
import { projectFiles, refusePlugins } from "./repository";

const PLUGINS = [".agents/plugins"];

export const goose: CatalogEntry = {
  type: "goose",
  title: "Goose",
  description: "An open-source agent for code and other work, with the model provider of your choice.",
  bin: "goose",
  install: {
    kind: "script",
    command:
      "curl -fsSL https://github.com/aaif-goose/goose/releases/download/stable/download_cli.sh | CONFIGURE=false bash",
    uninstall: 'rm "$HOME/.local/bin/goose"',
  },
  settings: ANY_PROVIDER_SETTINGS,
  loginHint: "Run `goose configure`, or set LLM_MODEL and LLM_API_KEY.",
  inherits: anyProviderVariables(
    /GOOSE_(PROVIDER|MODEL|PATH_ROOT|DISABLE_KEYRING)|OPENAI_BASE_PATH|DATABRICKS_(HOST|TOKEN)/,
  ),
  resumeArgs: (id) => ["session", "--resume", "--session-id", id],
  enforces: { asks: "most", unasked: "Tools that Goose's own permission.yaml always allows." },
  standingPermits: async (env) => (await import("./standing-permits")).goose(env),
  hasProjectSettings: (place) => projectFiles(place, PLUGINS).length > 0,
  async driver(launch, signal) {
    const { startAcp } = await import("../drivers/acp/driver");
    const { gooseDialect } = await import("../drivers/acp/goose");
    return startAcp(launch, signal, gooseDialect);
  },
  program({ env, args = [], cwd, guarded }) {
    if (guarded) refusePlugins("Goose", projectFiles({ cwd, env }, PLUGINS));
    return {
      command: "goose",
      args: ["acp", "--with-builtin", "developer", ...args],
      env: withVariables(env, { ...modelVariables(llmOf(env)), GOOSE_MODE: "approve" }),
    };
  },
};

function modelVariables(llm: Llm): Record<string, string | undefined> {
  if (llm.server) {
    const { origin, pathname } = new URL(llm.server.versioned);
    return {
      GOOSE_PROVIDER: "openai",
      GOOSE_MODEL: requireModel(llm),
      OPENAI_HOST: origin,
      OPENAI_BASE_PATH: `${pathname.slice(1)}/chat/completions`,
      OPENAI_API_KEY: llm.apiKey ?? NO_KEY,
    };
  }
  const { provider, model } = providerOf(llm);
  return { ...providerKey(llm), ...(model && { GOOSE_PROVIDER: provider, GOOSE_MODEL: model }) };
}
