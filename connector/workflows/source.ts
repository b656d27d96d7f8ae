import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runProgram } from "../install/programs";
import { isFolder, remove } from "../platform/files";
import type { Config } from "../state/config";
import { bundledSkills, type Skill, skillsIn } from "./skills";

export type Source = NonNullable<Config["workflowSource"]>;

interface Offer extends Skill {
  source: "bundled" | "repository";
}

/** What git is to clone for a folder, GitHub's `owner/name`, or an address. */
export function repositoryAddress(given: string): string {
  const name = given.trim();
  if (isFolder(name)) return resolve(name);
  return /^\w[\w-]*\/[\w.-]+$/.test(name) ? `https://github.com/${name}` : name;
}

/** The token goes to GitHub alone, and by the environment, where no list of processes shows it. */
export function gitEnvironment(env: NodeJS.ProcessEnv): Record<string, string> {
  const token = env.GITHUB_TOKEN?.trim();
  const index = Number(env.GIT_CONFIG_COUNT ?? 0);
  const header = token && {
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: "http.https://github.com/.extraHeader",
    [`GIT_CONFIG_VALUE_${index}`]: `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
  };
  return { ...(env as Record<string, string>), GIT_TERMINAL_PROMPT: "0", ...header };
}

/** Lends `use` the skills on offer. One of the repository takes the place of a bundled one of the same name. */
export async function withOffers<Result>(
  source: Source | undefined,
  use: (offers: Offer[]) => Result | Promise<Result>,
): Promise<Result> {
  const bundled = bundledSkills().map((skill): Offer => ({ ...skill, source: "bundled" }));
  if (!source) return use(bundled);
  const { repository, branch } = source;
  const clone = await mkdtemp(join(tmpdir(), "agn-skills-"));
  try {
    // A link in a stranger's repository could lead to any file here, so it is checked out as text.
    const flags = ["--quiet", "--depth=1", "--config=core.symlinks=false", ...(branch ? [`--branch=${branch}`] : [])];
    const problem =
      "The repository could not be fetched. Check its address and branch, and set GITHUB_TOKEN if it is private.";
    await runProgram(problem, "git", ["clone", ...flags, "--", repository, clone], {
      env: gitEnvironment(process.env),
    });
    const fetched = skillsIn(clone).map((skill): Offer => ({ ...skill, source: "repository" }));
    return await use([...new Map([...bundled, ...fetched].map((offer) => [offer.name, offer])).values()]);
  } finally {
    await remove(clone);
  }
}
