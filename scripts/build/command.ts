import { spawn } from "node:child_process";
import { once } from "node:events";

/** Shows a command's output only if it fails, and then all of it. */
export async function runQuietly(program: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const output: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => output.push(chunk));
  await once(child, "close");
  if (child.exitCode === 0) return;
  const ending = child.signalCode ?? `code ${String(child.exitCode)}`;
  throw new Error(`${[program, ...args].join(" ")} ended with ${ending}:\n\n${Buffer.concat(output).toString()}`);
}
