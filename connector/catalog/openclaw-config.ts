import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { RunFailure } from "../drivers/failure";
import { isNotFound } from "../platform/files";
import { homeIn } from "../platform/paths";

/** OpenClaw's folder, and the person's own configuration. */
export function openclawFiles(env: Record<string, string | undefined>): { state: string; own: string } {
  const state = env.OPENCLAW_STATE_DIR ?? join(env.OPENCLAW_HOME ?? homeIn(env), ".openclaw");
  return { state, own: env.OPENCLAW_CONFIG_PATH ?? join(state, "openclaw.json") };
}

/** Undefined when there is no such file. */
export async function readConfig(file: string): Promise<unknown> {
  const { default: json5 } = await import("json5");
  try {
    return json5.parse(await readFile(file, "utf8"));
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw new RunFailure(
      "agent_error",
      `${file} cannot be read: ${String(error)}.`,
      "Mend it, or run `openclaw doctor`.",
    );
  }
}
