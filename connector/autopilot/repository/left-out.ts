import ignore from "ignore";
import type { AutopilotConfig } from "../config/schema";

/** The CLIs' own folders, and that of the report. */
const AGENT_FOLDERS = [
  ".claude",
  ".codex",
  ".gemini",
  ".opencode",
  ".goose",
  ".openclaw",
  ".amp",
  ".aider*",
  ".autopilot",
];
const INIT_ARTIFACTS = ["CLAUDE.md", "AGENTS.md", "GEMINI.md"];
/** For a repository whose .gitignore lacks them. */
const LITTER = ["__pycache__/", ".pytest_cache/", "node_modules/", ".venv/", ".DS_Store"];

/** Letter case counts where it does for the usual disk. */
const AS_GIT_DOES = { allowRelativePaths: true, ignorecase: process.platform !== "linux" };

/** What stays out of commits. Patterns are as in .gitignore. */
export interface LeftOut {
  /** Survive the cleaning between rounds. */
  preserved: string[];
  /** Not committed as new files. */
  untracked: string[];
  excludes(path: string, isNew: boolean): boolean;
}

export function leftOutBy(config: AutopilotConfig): LeftOut {
  const tidy = (patterns: string[]): string[] => patterns.map((pattern) => pattern.replace(/^\.\//, "/"));
  const artifacts = [...INIT_ARTIFACTS, ...config.cli_tools.flatMap((tool) => tool.init_required_paths ?? [])];
  const preserved = [
    ...tidy(config.preserve_untracked_paths),
    ...artifacts.map((path) => path.replace(/^(\.?\/)?/, "/")),
  ];
  const never = [...tidy(config.never_commit_paths), ...AGENT_FOLDERS];
  const untracked = [...preserved, ...LITTER, ...never];
  const ifNew = ignore(AS_GIT_DOES).add(untracked);
  const always = ignore(AS_GIT_DOES).add(never);
  return { preserved, untracked, excludes: (path, isNew) => (isNew ? ifNew : always).ignores(path) };
}
