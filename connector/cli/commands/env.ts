import { reloadDaemon } from "../../daemon/launch";
import { Redactor, secretsIn } from "../../runner/redaction";
import { agentNamed, agentType } from "../../state/agents";
import { type Config, configFile, type Variables } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import { changeVariables, type VariableScope, variablesOf } from "../../state/variables";
import { catalogEntry } from "../../catalog";
import type { Invocation } from "../invocation";
import { colors, table } from "../terminal";

interface EnvOptions {
  agent?: string;
  set?: string[];
  unset?: string[];
  pass?: string[];
}

function scopeOf({ agents }: Config, target: string | undefined, agent: string | undefined): VariableScope {
  if (agent !== undefined && target === undefined) return { agent };
  if (agent !== undefined || target === undefined) throw new ConnectorError("usage", "Name either a type or an agent.");
  const name = target.trim().toLowerCase();
  return !catalogEntry(name) && agents.some((other) => other.name === name) ? { agent: name } : { type: name };
}

function masked(name: string, value: string | null, secretNames: string[]): string {
  if (value === null) return "(from your environment)";
  const [secret] = secretsIn({ [name]: value }, secretNames);
  return new Redactor([]).scrub(secret ? value.replaceAll(secret, "********") : value);
}

export async function env({ home, terminal, args, options }: Invocation<EnvOptions>): Promise<void> {
  const { set = [], unset = [], pass = [] } = options;
  const before = configFile(home).read();
  const scope = scopeOf(before, args[0], options.agent);
  const { settings } = agentType("agent" in scope ? agentNamed(before, scope.agent).type : scope.type);

  const changes: Partial<Variables> = {};
  for (const name of unset) changes[name.trim()] = undefined;
  for (const name of pass) changes[name.trim()] = null;
  const typedUnseen = set.filter((assignment) => !assignment.includes("=")).map((name) => name.trim());
  for (const assignment of set) {
    const [name = "", ...value] = assignment.split("=");
    changes[name.trim()] = value.length > 0 ? value.join("=").trim() : await terminal.secret(name.trim());
  }
  if (Object.keys(changes).length > 0) {
    await changeVariables(home, scope, changes, typedUnseen);
    await reloadDaemon(home);
  }

  const config = configFile(home).read();
  const variables = variablesOf(config, scope);
  const shown = Object.entries(variables).map(([name, value]) => [name, masked(name, value, config.secretNames)]);
  const unused = settings.flatMap(({ name, description }) =>
    name in variables ? [] : [[name, colors.dim(`not set. ${description}`)]],
  );
  const rows = [...shown, ...unused];
  terminal.result(
    Object.fromEntries(shown),
    rows.length > 0 ? table(["Variable", "Value"], rows) : "No variables are set.",
  );
}
