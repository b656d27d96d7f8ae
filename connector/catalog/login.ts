import type { CatalogEntry } from "./entry";

/** How to sign in to an agent, with the command that stores a key where it takes one. */
export function loginAdvice({ type, loginHint, settings }: CatalogEntry): string {
  const takesKey = settings.some(({ name }) => name === "LLM_API_KEY");
  return takesKey ? `${loginHint} To store a key: agent-connector env ${type} --set LLM_API_KEY` : loginHint;
}
