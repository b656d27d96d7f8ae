import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CATALOG } from "../catalog";
import { openclawFiles } from "../catalog/openclaw-config";
import { locateClient } from "../install/clients";
import { homeIn } from "../platform/paths";
import { agentEnvironment } from "../runner/environment";
import type { Config } from "../state/config";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";
import type { Finding } from "./setup-item";
import type { Skill } from "./skills";

type Locate = (user: string, env: Record<string, string>) => string;

const shared: Locate = (user) => join(user, ".agents");

/** The folder whose `skills` each type reads. */
const SKILL_HOMES: Record<string, Locate> = {
  claude: (user, env) => env.CLAUDE_CONFIG_DIR ?? join(user, ".claude"),
  codex: shared,
  gemini: shared,
  opencode: shared,
  goose: shared,
  openclaw: (_user, env) => openclawFiles(env).state,
  amp: (user) => join(user, ".config", "agents"),
};

interface SkillFolder {
  path: string;
  /** The titles of the agents that read it. */
  agents: string;
}

/** Where the agents that are installed look for their owner's skills. */
export function skillFolders(home: Home, config: Config): SkillFolder[] {
  const readers = new Map<string, string[]>();
  for (const entry of CATALOG) {
    const locate = SKILL_HOMES[entry.type];
    if (!locate || !locateClient(home, config, entry)) continue;
    const env = agentEnvironment(home, config, entry, {});
    const path = join(locate(homeIn(env), env), "skills");
    readers.set(path, [...(readers.get(path) ?? []), entry.title]);
  }
  return [...readers].map(([path, titles]) => ({ path, agents: titles.join(", ") }));
}

/** A link at `path` to a part of this package. It replaces only a link that is broken, or leads to another copy. */
export function linking(path: string, target: string): Finding {
  const real = realpathSync(target);
  const leadsTo = existsSync(path) ? realpathSync(path) : undefined;
  if (leadsTo === real) return { message: `${path} is linked.` };
  const isOtherCopy = leadsTo?.endsWith(real.slice(real.lastIndexOf(`${sep}connector`)));
  if (leadsTo && !(isOtherCopy && lstatSync(path).isSymbolicLink())) {
    return { message: `${path} is your own, and stays.` };
  }
  return {
    message: `${path} is linked.`,
    mend() {
      mkdirSync(dirname(path), { recursive: true });
      rmSync(path, { force: true });
      symlinkSync(real, path, "junction");
    },
  };
}

/** A skill that is a whole repository comes without its history. */
const isContent = (name: string): boolean => name.split(sep)[0] !== ".git";

function contentsOf(folder: string): Map<string, Buffer> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const names = files.map(({ parentPath, name }) => relative(folder, join(parentPath, name))).filter(isContent);
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}

/** Copies a skill into every folder, or into none if one holds another by that name and `replace` is not given. */
export function installSkill(
  skill: Skill,
  folders: SkillFolder[],
  replace: boolean,
): (SkillFolder & { changed: boolean })[] {
  const contents = contentsOf(skill.path);
  const targets = folders.map(({ agents, path: folder }) => {
    const path = join(folder, skill.name);
    const changed = !existsSync(path) || !isDeepStrictEqual(contentsOf(path), contents);
    if (changed && existsSync(path) && !replace) {
      throw new ConnectorError("conflict", `${path} already holds something else. To replace it, add --force.`);
    }
    return { agents, path, changed };
  });
  for (const { path } of targets.filter(({ changed }) => changed)) {
    rmSync(path, { recursive: true, force: true });
    cpSync(skill.path, path, { recursive: true, filter: (file) => isContent(relative(skill.path, file)) });
  }
  return targets;
}
