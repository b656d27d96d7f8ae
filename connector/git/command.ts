import { execa } from "execa";
import { clip, Refusal } from "../protocol";

/** `conflict` promises that nothing was changed. */
export class GitError extends Refusal<"conflict" | "failed"> {}

export type Settings = [key: string, value: string][];

export interface GitOptions {
  input?: Uint8Array;
  env?: Record<string, string>;
  settings?: Settings;
  /** Exit codes that are answers, not failures. */
  accept?: (exitCode: number) => boolean;
  /** Output past this many bytes is dropped. */
  limit?: number;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface GitResult {
  stdout: Buffer;
  stderr: string;
  exitCode: number;
}

const TIMEOUT_MS = 60_000;

/** What a caller's shell or a hook may have set, and would point git at another repository, index or program. */
const AMBIENT = /^GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$|AUTHOR_|COMMITTER_|SSH|SSL_|ASKPASS$|EXEC_PATH$)/;

/** These outrank every configuration file. */
const ALWAYS: Settings = [
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", ""],
  ["core.alternateRefsCommand", "true"],
  ["core.safecrlf", "false"],
  ["core.splitIndex", "false"],
  ["protocol.ext.allow", "never"],
  ["submodule.recurse", "false"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
];

function environment(settings: Settings): Record<string, string | undefined> {
  const inherited = Object.entries(process.env).filter(([name]) => !AMBIENT.test(name));
  const overrides = settings.flatMap(([key, value], index): Settings => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return {
    ...Object.fromEntries([...inherited, ...overrides]),
    GIT_CONFIG_COUNT: String(settings.length),
    GIT_LITERAL_PATHSPECS: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
  };
}

/** Runs git with no hook and no fsmonitor. What reads a working tree's files goes through a `Checkout`. */
export async function runGit(cwd: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, env, settings = [], accept, limit, signal, timeoutMs = TIMEOUT_MS } = options;
  const result = await execa("git", args, {
    cwd,
    cancelSignal: signal,
    extendEnv: false,
    env: { ...environment([...ALWAYS, ...settings]), ...env },
    ...(input ? { input } : { stdin: "ignore" }),
    encoding: "buffer",
    stripFinalNewline: false,
    reject: false,
    timeout: timeoutMs,
    maxBuffer: limit ?? 2 ** 30,
  });
  const stderr = Buffer.from(result.stderr).toString().trim();
  const exitCode = result.isMaxBuffer && limit ? 0 : result.exitCode;
  if (exitCode === 0 || (exitCode !== undefined && accept?.(exitCode))) {
    return { stdout: Buffer.from(result.stdout), stderr, exitCode };
  }
  const cause = result.timedOut ? `It took over ${timeoutMs / 1000} s.` : stderr || result.shortMessage;
  throw new GitError("failed", `git ${args[0] ?? ""} failed: ${clip(cause ?? "", 2000)}`);
}
