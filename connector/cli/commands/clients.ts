import { CATALOG } from "../../catalog";
import type { CatalogEntry } from "../../catalog/entry";
import { loginAdvice } from "../../catalog/login";
import { reloadDaemon } from "../../daemon/launch";
import {
  installClient,
  installedClients,
  type InstallOptions,
  locateClient,
  uninstallClient,
} from "../../install/clients";
import { isWithin } from "../../policy/paths";
import { agentType } from "../../state/agents";
import { configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import { clientFolder, rememberPath } from "../../state/search-path";
import type { Invocation } from "../invocation";
import { colors, hint, mark, shortPath, table } from "../terminal";

export function search({ home, terminal, args: [word = ""] }: Invocation): void {
  const config = configFile(home).read();
  const matches = CATALOG.filter(({ type, title, description }) =>
    `${type} ${title} ${description}`.toLowerCase().includes(word.trim().toLowerCase()),
  ).map((entry) => {
    const { type, title, description, enforces } = entry;
    return {
      type,
      title,
      description,
      enforces,
      installed: !entry.bin || locateClient(home, config, entry) !== undefined,
    };
  });
  const rows = matches.map(({ type, description, installed }) => [type, installed ? mark.good : "", description]);
  terminal.result(
    matches,
    rows.length > 0 ? table(["Type", "Here", "What it is"], rows) : `Nothing matches. See all: ${hint("search")}`,
  );
}

export async function list({ home, terminal }: Invocation): Promise<void> {
  const config = configFile(home).read();
  const clients = (await installedClients(home)).map((client) => ({
    ...client,
    path: locateClient(home, config, agentType(client.type)),
  }));
  const rows = clients.map(({ type, title, version, path = "" }) => [
    type,
    title,
    version ?? "unknown",
    shortPath(path),
  ]);
  terminal.result(
    clients,
    rows.length > 0 ? table(["Type", "Program", "Version", "Path"], rows) : `None is installed. See: ${hint("search")}`,
  );
}

function confirming({ terminal }: Invocation, { title }: CatalogEntry): InstallOptions["approve"] {
  return (script) => {
    terminal.say(`This runs the line that ${title}'s makers publish, as your user:\n\n  ${colors.bold(script)}\n`);
    return terminal.confirm("Run it?");
  };
}

export async function install(invocation: Invocation): Promise<void> {
  const { home, terminal, args } = invocation;
  const [type = "", version] = (args[0] ?? "").split("@");
  const entry = agentType(type);
  const work = (): Promise<void> => installClient(home, entry, { version, approve: confirming(invocation, entry) });
  await (entry.install?.kind === "npm" ? terminal.progress(`Installing ${entry.title}`, work) : work());
  await rememberPath(home);
  const [clients] = await Promise.all([installedClients(home), reloadDaemon(home, { discover: true })]);
  const client = clients.find((candidate) => candidate.type === entry.type);
  if (!client) {
    const remedy = "Open a new terminal, or add its folder to PATH, then run: agent-connector up";
    throw new ConnectorError("agent_missing", `${entry.title} was installed, but is not on PATH. ${remedy}`);
  }
  const path = locateClient(home, configFile(home).read(), entry) ?? "";
  const isOurs = isWithin(clientFolder(home, entry.type), path);
  terminal.result({ ...client, path }, [
    `${mark.good} ${entry.title} ${client.version ?? ""} is ready${isOurs || entry.install?.kind !== "npm" ? "" : ". Your own copy comes first"}: ${path}`,
    loginAdvice(entry),
  ]);
}

export async function uninstall(invocation: Invocation): Promise<void> {
  const { home, terminal, args } = invocation;
  const entry = agentType(args[0] ?? "");
  await uninstallClient(home, entry, { approve: confirming(invocation, entry) });
  await reloadDaemon(home, { discover: true });
  terminal.result({ type: entry.type }, `${mark.good} Uninstalled ${entry.title}. Its login and settings stay.`);
}
