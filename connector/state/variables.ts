import { agentNamed, agentType } from "./agents";
import { type Config, configFile, VariableName, type Variables } from "./config";
import { ConnectorError } from "./errors";
import type { Home } from "./home";

/** Every agent of a type, or one agent. */
export type VariableScope = { type: string } | { agent: string };

export function variablesOf(config: Config, scope: VariableScope): Variables {
  if ("agent" in scope) return agentNamed(config, scope.agent).env;
  const { type } = agentType(scope.type);
  config.env[type] ??= {};
  return config.env[type];
}

/** A value of undefined removes the variable. */
export async function changeVariables(
  home: Home,
  scope: VariableScope,
  changes: Partial<Variables>,
  secretNames: string[] = [],
): Promise<void> {
  // The name is not repeated: a key pasted in the wrong place would end up on the screen.
  if (Object.keys(changes).some((name) => !VariableName.safeParse(name).success)) {
    throw new ConnectorError("usage", "A variable's name has only letters, digits and underscores, as in LLM_API_KEY.");
  }
  await configFile(home).update((config) => {
    config.secretNames = [...new Set([...config.secretNames, ...secretNames])];
    const variables = variablesOf(config, scope);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined) Reflect.deleteProperty(variables, name);
      else variables[name] = value;
    }
  });
}
