import { randomUUID } from "node:crypto";
import { parse } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import which from "which";
import type { FoundClient } from "../protocol";
import { aider } from "./aider";
import { amp } from "./amp";
import { claude } from "./claude";
import { codex } from "./codex";
import type { CatalogEntry } from "./entry";
import { gemini } from "./gemini";
import { goose } from "./goose";
import { model } from "./model";
import { openclaw } from "./openclaw";
import { opencode } from "./opencode";
import { acp, anyCommand } from "./own-program";

const VERSION_TIMEOUT_MS = 10_000;

/** Every agent type. An entry loads its driver on first use, so that importing this stays cheap. */
export const CATALOG: readonly CatalogEntry[] = [
  claude,
  codex,
  gemini,
  opencode,
  goose,
  openclaw,
  aider,
  amp,
  acp,
  anyCommand,
  model,
];

export function catalogEntry(type: string): CatalogEntry | undefined {
  return CATALOG.find((entry) => entry.type === type);
}

/** The agent programs on `env.PATH`. Each is run once, with `env` alone, to ask for its version. */
export async function findClients(env: Record<string, string>): Promise<FoundClient[]> {
  const found = await Promise.all(
    CATALOG.map(async ({ type, title, bin }) => {
      const file = bin && env.PATH && (await which(bin, { path: env.PATH, nothrow: true }));
      return file ? [{ type, title, version: await probeVersion(file, env) }] : [];
    }),
  );
  return found.flat();
}

/** Null when the program does not tell in time. */
async function probeVersion(command: string, env: Record<string, string>): Promise<string | null> {
  const { spawnAgent } = await import("../drivers/agent-process");
  const launch = {
    program: { command, args: ["--version"], env },
    cwd: parse(process.execPath).root,
    tag: randomUUID(),
  };
  const probe = await spawnAgent(launch).catch(() => undefined);
  if (!probe) return null;
  probe.stdin.end();
  const output = await Promise.race([text(probe.stdout), sleep(VERSION_TIMEOUT_MS, "", { ref: false })]);
  await probe.close();
  return /\d+\.\d+\.\d+[\w.+-]*/.exec(output)?.[0] ?? null;
}
