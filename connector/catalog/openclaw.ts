import { delimiter, dirname, join } from "node:path";
import * as z from "zod";
import { packageFile } from "../platform/paths";
import { AGENTPLANE_TOOL_NAMES } from "../protocol";
import { type CatalogEntry, NO_SCRIPTS } from "./entry";
import { generatedFile } from "./files";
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
import { openclawFiles, readConfig } from "./openclaw-config";

/** These need a gateway, where what they start would go unasked, or leave a command running after the turn. */
const DENIED_TOOLS = [
  "group:sessions",
  "group:automation",
  "group:messaging",
  "group:nodes",
  "group:ui",
  "group:agents",
  "secrets",
  "process",
  // The connector serves these itself, under the run's policy.
  ...AGENTPLANE_TOOL_NAMES,
];

export const openclaw: CatalogEntry = {
  type: "openclaw",
  title: "OpenClaw",
  description: "An open-source personal agent, with the model provider of your choice.",
  bin: "openclaw",
  install: { kind: "npm", package: "openclaw", args: NO_SCRIPTS, minNode: "26.1.0" },
  settings: ANY_PROVIDER_SETTINGS,
  loginHint: "Run `openclaw onboard`, or set LLM_MODEL and LLM_API_KEY.",
  inherits: anyProviderVariables(/OPENCLAW_(HOME|STATE_DIR|CONFIG_PATH|INCLUDE_ROOTS)/),
  enforces: { asks: "everything" },
  async driver(launch, signal) {
    const { startAcp } = await import("../drivers/acp/driver");
    const { openclawDialect } = await import("../drivers/acp/openclaw");
    return startAcp(launch, signal, openclawDialect);
  },
  async program({ env, args = [], stateDir }) {
    const llm = llmOf(env);
    const { state, own } = openclawFiles(env);
    const file = await generatedFile(stateDir, "json", JSON.stringify(await overlayOn(own, llm)));
    const variables = {
      ...(llm.server ? { LLM_API_KEY: llm.apiKey ?? NO_KEY } : providerKey(llm)),
      OPENCLAW_STATE_DIR: state,
      OPENCLAW_CONFIG_PATH: file,
      OPENCLAW_CONFIG_READONLY: "1",
      OPENCLAW_INCLUDE_ROOTS: [dirname(own), env.OPENCLAW_INCLUDE_ROOTS ?? []].flat().join(delimiter),
      OPENCLAW_NO_RESPAWN: "1",
    };
    const conversations = `--conversations=${join(stateDir, "conversations")}`;
    return { command: "openclaw", args: ["muster", conversations, ...args], env: withVariables(env, variables) };
  },
};

const WithAllowList = z.object({ plugins: z.object({ allow: z.array(z.string()).min(1) }) });

/** A configuration that includes the person's. OpenClaw merges the two, and joins their lists. */
async function overlayOn(own: string, llm: Llm): Promise<object> {
  const config = await readConfig(own);
  const plugins = {
    // Where there is no such list, one would shut out every other plugin.
    ...(WithAllowList.safeParse(config).success && { allow: ["muster"] }),
    load: { paths: [packageFile("")] },
    entries: { muster: { enabled: true, hooks: { allowConversationAccess: true } } },
  };
  // Tools behind a search or a script would reach the policy as one opaque call.
  const tools = { toolSearch: false, codeMode: { enabled: false }, deny: DENIED_TOOLS };
  return { $include: config === undefined ? undefined : own, plugins, tools, ...modelConfig(llm) };
}

function modelConfig(llm: Llm): object {
  const using = (primary: string): object => ({ agents: { defaults: { model: { primary } } } });
  if (llm.server) {
    const id = requireModel(llm);
    const apiKey = { source: "env", provider: "default", id: "LLM_API_KEY" };
    const muster = { baseUrl: llm.server.versioned, api: "openai-completions", apiKey, models: [{ id, name: id }] };
    return { ...using(`muster/${id}`), models: { providers: { muster } } };
  }
  const { provider, model } = providerOf(llm);
  return model ? using(`${provider}/${model}`) : {};
}
