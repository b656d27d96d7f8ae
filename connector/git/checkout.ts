import { existsSync, realpathSync, statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { type GitOptions, type GitResult, runGit, type Settings } from "./command";

/** A path from the repository's top, one character per byte, since names need not be UTF-8. */
export type RawPath = string;

export const readable = (path: RawPath): string => Buffer.from(path, "latin1").toString();
export const nulSeparated = (lines: string[]): Buffer =>
  Buffer.from(lines.map((line) => `${line}\0`).join(""), "latin1");

export interface CheckoutOptions extends GitOptions {
  /** A private index. Without one, git uses the person's. */
  index?: string;
  /** Works on the repository's own objects, without the snapshots. */
  inRepository?: boolean;
}

interface Layout {
  top: string;
  gitDir: string;
  /** The `.git` that all worktrees of the repository share. */
  commonDir: string;
  /** The folder within the repository: empty, or ending in `/`. */
  prefix: string;
}

/** Starts no process, so that a folder outside git costs a run nothing. */
export function topOf(folder: string): string | undefined {
  const dotGit = join(folder, ".git");
  // A worktree's is a file. An empty folder of that name is no repository.
  if (existsSync(dotGit) && (statSync(dotGit).isFile() || existsSync(join(dotGit, "HEAD")))) return folder;
  return dirname(folder) === folder ? undefined : topOf(dirname(folder));
}

export const isInGit = (folder: string): boolean => topOf(folder) !== undefined;

/** Filters have names of the repository's choosing, so each is switched off by name. */
function withoutFilters(config: Map<string, string>): Settings {
  return [...config.keys()]
    .filter((key) => /^filter\..+\.(clean|smudge|process|required)$/.test(key))
    .map((key) => [key, key.endsWith(".required") ? "false" : ""]);
}

/**
 * A folder in a git working tree. Git runs at the tree's top, runs no filter, and writes new objects to `store`, from
 * where the repository's own are readable too. Open one anew after an agent has worked, as it holds the configuration.
 */
export class Checkout {
  private constructor(
    readonly layout: Layout,
    readonly config: Map<string, string>,
    private readonly store: string,
  ) {}

  static async open(folder: string, store: string): Promise<Checkout> {
    // Left to search, git would take a subfolder for a repository once an agent has written a HEAD and a config there.
    const root = topOf(realpathSync.native(folder)) ?? folder;
    const env = { GIT_DIR: join(root, ".git"), GIT_WORK_TREE: root };
    const places = ["--show-toplevel", "--absolute-git-dir", "--git-common-dir", "--show-prefix"];
    const [where, listed] = await Promise.all([
      runGit(folder, ["rev-parse", ...places], { env }),
      runGit(root, ["config", "--list", "-z"]),
    ]);
    const [top = "", gitDir = "", commonDir = "", prefix = ""] = where.stdout.toString().split("\n");
    const entries = [...listed.stdout.toString().matchAll(/([^\n\0]+)(?:\n([^\0]*))?\0/g)];
    const config = new Map(entries.map(([, key = "", value = "true"]) => [key, value]));
    return new Checkout({ top, gitDir, commonDir: resolve(folder, commonDir), prefix }, config, store);
  }

  /** Limits a command to the folder. */
  get pathspec(): string[] {
    return ["--", this.layout.prefix || "."];
  }

  /** As people see it: relative to the folder. */
  name(path: RawPath): string {
    return readable(path).slice(this.layout.prefix.length);
  }

  locate(path: RawPath): Buffer {
    return Buffer.concat([Buffer.from(`${this.layout.top}/`), Buffer.from(path, "latin1")]);
  }

  run(args: string[], { index, inRepository, settings = [], ...options }: CheckoutOptions = {}): Promise<GitResult> {
    const objects = {
      GIT_OBJECT_DIRECTORY: this.store,
      // Quoted, because a colon would end the path.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(this.layout.commonDir, "objects")),
    };
    return runGit(this.layout.top, args, {
      ...options,
      settings: [...withoutFilters(this.config), ...settings],
      env: { ...options.env, ...(!inRepository && objects), ...(index && { GIT_INDEX_FILE: index }) },
    });
  }

  async text(args: string[], options?: CheckoutOptions): Promise<string> {
    return (await this.run(args, options)).stdout.toString().trim();
  }

  /** For a question that git answers with silence and exit code 1. */
  async lookUp(args: string[]): Promise<string | null> {
    return (await this.text(args, { accept: (code) => code === 1 })) || null;
  }

  /** The output of a command with `-z`. */
  async fields(args: string[], options?: CheckoutOptions): Promise<string[]> {
    return (await this.run(args, options)).stdout.toString("latin1").split("\0").slice(0, -1);
  }

  /** Lends a private folder for indexes and other passing files. */
  async withScratch<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = await mkdtemp(join(this.store, "scratch-"));
    return use(folder).finally(() => rm(folder, { recursive: true, force: true }));
  }
}
