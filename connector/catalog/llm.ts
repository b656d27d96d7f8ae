import { RunFailure } from "../drivers/failure";
import type { Setting } from "./entry";

/** What the owner set in `LLM_API_KEY`, `LLM_BASE_URL` and `LLM_MODEL`. */
export interface Llm {
  apiKey?: string;
  /** The base URL for clients that add the API's version themselves, and for those that do not. */
  server?: { root: string; versioned: string };
  model?: string;
}

/** Sent to a server that needs no key, in place of the key that the person has for another. */
export const NO_KEY = "none";

export function llmOf(env: Record<string, string>): Llm {
  const read = (name: string): string | undefined => env[name]?.trim() || undefined;
  const url = read("LLM_BASE_URL");
  return { apiKey: read("LLM_API_KEY"), server: url ? serverAt(url) : undefined, model: read("LLM_MODEL") };
}

function serverAt(url: string): Llm["server"] {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw badSetting("LLM_BASE_URL is not an http:// or https:// address.", "LLM_BASE_URL=http://localhost:11434");
  }
  const given = url.replace(/\/+$/, "");
  const hasVersion = /\/v\d/.test(new URL(given).pathname);
  return { root: given.replace(/\/v1$/, ""), versioned: hasVersion ? given : `${given}/v1` };
}

export function badSetting(message: string, example: string, type = "TYPE"): RunFailure {
  return new RunFailure("agent_error", message, `Set it on the device: agent-connector env ${type} --set ${example}`);
}

/** The model's name, for where nothing can choose a default. */
export function requireModel({ model }: Llm, type?: string): string {
  if (model) return model;
  throw badSetting("LLM_MODEL must name the model to use.", "LLM_MODEL=NAME", type);
}

/** For agents that know many providers: the one that `PROVIDER/MODEL` names, or else that the model or key suggests. */
export function providerOf({ apiKey, model }: Llm): { provider: string; model?: string } {
  const [, provider, rest] = /^([\w-]+)\/(.+)$/.exec(model ?? "") ?? [];
  if (provider) return { provider: provider.toLowerCase(), model: rest };
  return { provider: apiKey?.startsWith("sk-ant-") || model?.startsWith("claude") ? "anthropic" : "openai", model };
}

/** The key under its provider's customary name. */
export function providerKey(llm: Llm): Record<string, string | undefined> {
  return { [`${providerOf(llm).provider.toUpperCase().replaceAll("-", "_")}_API_KEY`]: llm.apiKey };
}

/** `env` with those of `variables` that have a value on top. */
export function withVariables(
  env: Record<string, string>,
  variables: Record<string, string | undefined>,
): Record<string, string> {
  const set = Object.entries(variables).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value] as const],
  );
  return { ...env, ...Object.fromEntries(set) };
}

export function llmSettings(key: string, baseUrl: string, model: string): Setting[] {
  return [
    { name: "LLM_API_KEY", description: key, secret: true },
    { name: "LLM_BASE_URL", description: baseUrl },
    { name: "LLM_MODEL", description: model },
  ];
}

export const ANY_PROVIDER_SETTINGS = llmSettings(
  "The key for the model's provider.",
  "A server that speaks OpenAI's Chat Completions API, such as Ollama.",
  "PROVIDER/MODEL, or with LLM_BASE_URL the model's name on that server.",
);

/** Matches the variables of the common providers, and those that `own` describes. */
export function anyProviderVariables(own: RegExp): RegExp {
  const providers =
    "ANTHROPIC|OPENAI|AZURE_OPENAI|GEMINI|GOOGLE|GOOGLE_GENERATIVE_AI|OPENROUTER|GROQ|MISTRAL|DEEPSEEK|XAI|OLLAMA";
  return new RegExp(`^((${providers})_(API_KEY|API_BASE|BASE_URL|HOST)|${own.source})$`);
}
