import { ConnectorError } from "../state/errors";

const TAIL_CHARS = 1500;

interface RunOptions {
  env?: Record<string, string>;
  cwd?: string;
  /** Shows the program's output, on stderr, and lets it ask. */
  interactive?: boolean;
}

/** Runs a program to its end. If it fails, `problem` leads an error that has the last of its output. */
export async function runProgram(
  problem: string,
  file: string,
  args: string[],
  { env, cwd, interactive }: RunOptions = {},
): Promise<void> {
  const { execa } = await import("execa");
  const stdio = interactive ? (["inherit", 2, 2] as const) : (["ignore", "pipe", "pipe"] as const);
  const result = await execa(file, args, { cwd, env, extendEnv: !env, stdio, reject: false });
  if (!result.failed) return;
  const output = [result.stdout, result.stderr].flat().join("\n").trim().slice(-TAIL_CHARS);
  const cause = result.code === "ENOENT" ? `${file} was not found on PATH.` : output || result.shortMessage;
  throw new ConnectorError("failed", `${problem} ${cause ?? ""}`);
}
