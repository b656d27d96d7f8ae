import { reloadDaemon } from "../../daemon/launch";
import { isSecretName } from "../../runner/redaction";
import { agentType } from "../../state/agents";
import { configFile, VariableName } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import type { Invocation } from "../invocation";
import { hint, table } from "../terminal";

function parseAssignment(assignment: string): [string, string] {
  const [name = "", ...value] = assignment.split("=");
  if (value.length === 0 || !VariableName.safeParse(name.trim()).success) {
    throw new ConnectorError("usage", "Write a variable as: --set NAME=value");
  }
  return [name.trim(), value.join("=").trim()];
}

export async function env({
  home,
  terminal,
  args,
  options,
}: Invocation<{ set?: string[]; unset?: string[] }>): Promise<void> {
  const { type } = agentType(args[0] ?? "");
  const { set = [], unset = [] } = options;
  const config = configFile(home);
  if (set.length + unset.length > 0) {
    const added = set.map(parseAssignment);
    await config.update((current) => {
      const kept = Object.entries(current.env[type] ?? {}).filter(([name]) => !unset.includes(name));
      current.env[type] = Object.fromEntries([...kept, ...added]);
    });
    await reloadDaemon(home);
  }
  const rows = Object.entries(config.read().env[type] ?? {}).map(([name, value]) => [
    name,
    isSecretName(name) ? "********" : value,
  ]);
  const empty = `No variables for ${type}. Set one with: ${hint(`env ${type} --set NAME=value`)}`;
  terminal.result(Object.fromEntries(rows), rows.length > 0 ? table(["Variable", "Value"], rows) : empty);
}
