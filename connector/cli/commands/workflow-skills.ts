import { configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import type { Home } from "../../state/home";
import { installSkill, skillFolders } from "../../workflows/skill-folders";
import { gistOf } from "../../workflows/skills";
import { repositoryAddress, type Source, withOffers } from "../../workflows/source";
import type { Invocation } from "../invocation";
import { hint, inert, mark, shortPath, table } from "../terminal";

interface SourceFlags {
  repo?: string;
  branch?: string;
}

function sourceFor(home: Home, { repo, branch }: SourceFlags): Source | undefined {
  const source = repo ? { repository: repositoryAddress(repo) } : configFile(home).read().workflowSource;
  if (branch && !source) throw new ConnectorError("usage", "--branch needs a repository. Name one as well.");
  return source && branch ? { ...source, branch } : source;
}

/** Also `search`, whose words must all occur. */
export async function list({ home, terminal, args, options }: Invocation<SourceFlags>): Promise<void> {
  const offers = await withOffers(sourceFor(home, options), (all) => all);
  const registered = configFile(home)
    .read()
    .workflows.map(({ name, file }) => ({ name, source: "registered", description: "", path: file }));
  const words = args.join(" ").toLowerCase().split(/\s+/);
  const found = [...offers.map((offer) => ({ ...offer, path: undefined })), ...registered].filter(
    ({ name, description }) => words.every((word) => `${name} ${description}`.toLowerCase().includes(word)),
  );
  const rows = found.map(({ name, source, description, path }) => [
    ...[name, source],
    path ? shortPath(path) : inert(gistOf(description)),
  ]);
  const nothing = `Nothing matches. See everything: ${hint("workflows list")}`;
  terminal.result(found, rows.length > 0 ? table(["Name", "Source", "About"], rows) : nothing);
}

export function install(invocation: Invocation<SourceFlags & { force?: boolean }>): Promise<void> {
  const {
    home,
    options,
    args: [wanted = ""],
  } = invocation;
  return installFrom(sourceFor(home, options), wanted.trim().toLowerCase(), invocation);
}

/** With no source, from the bundled skills. */
export async function installFrom(
  source: Source | undefined,
  name: string,
  { home, terminal, options }: Invocation<{ force?: boolean }>,
): Promise<void> {
  const installed = await withOffers(source, (offers) => {
    const skill = offers.find((offer) => offer.name === name);
    if (!skill) throw new ConnectorError("not_found", `There is no skill ${name}. See: agent-connector workflows list`);
    const folders = skillFolders(home, configFile(home).read());
    if (folders.length > 0) return installSkill(skill, folders, options.force === true);
    throw new ConnectorError(
      "agent_missing",
      "No agent that reads skills is installed. Run: agent-connector install codex",
    );
  });
  terminal.result(
    { name, installed },
    installed.map(
      ({ agents, path, changed }) => `${mark.good} ${agents}: ${changed ? "installed in" : "already in"} ${path}`,
    ),
  );
}

export async function source({
  home,
  terminal,
  args: [repo],
  options: { branch, unset },
}: Invocation<{ branch?: string; unset?: boolean }>): Promise<void> {
  const chosen = unset ? undefined : sourceFor(home, { repo, branch });
  if (repo ?? branch ?? unset) {
    // A mistyped address is best found now.
    await withOffers(chosen, () => undefined);
    await configFile(home).update((config) => (config.workflowSource = chosen));
  }
  const origin = chosen && `${chosen.repository}${chosen.branch ? `, branch ${chosen.branch}` : ""}`;
  const none = `Only the bundled skills are on offer. Add more: ${hint("workflows source OWNER/REPOSITORY")}`;
  terminal.result(chosen ?? null, origin ? `Skills come from the bundled set and from ${origin}.` : none);
}
