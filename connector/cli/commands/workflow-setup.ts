import { setUp, type SetupOptions } from "../../workflows/setup";
import type { SetupItem } from "../../workflows/setup-item";
import type { Invocation } from "../invocation";
import { mark, shortPath, table } from "../terminal";

function resultOf({ ok, changed }: Pick<SetupItem, "ok" | "changed">, dryRun = false): string {
  if (!ok) return "failed";
  if (!changed) return "unchanged";
  return dryRun ? "would change" : "changed";
}

export async function setup({ home, terminal, options }: Invocation<SetupOptions>): Promise<void> {
  const items = await setUp(home, options);
  const rows = items.map(({ item, ok, changed, message }) => [
    `${ok ? mark.good : mark.bad} ${item}`,
    resultOf({ ok, changed }, options.dryRun),
    shortPath(message),
  ]);
  const needsRestart = !options.dryRun && items.some(({ item, changed }) => changed && item.startsWith("OpenClaw"));
  const next = needsRestart ? ["\nIf OpenClaw's gateway is running, restart it: openclaw gateway restart"] : [];
  const ok = items.every((item) => item.ok);
  terminal.result({ ok, dryRun: options.dryRun === true, items }, [table(["Item", "Result", "Detail"], rows), ...next]);
  if (!ok) process.exitCode = 1;
}
