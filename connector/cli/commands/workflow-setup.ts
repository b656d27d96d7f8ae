import { type SetupOptions, setUp } from "../../workflows/setup";
import type { Invocation } from "../invocation";
import { mark, shortPath, table } from "../terminal";

export async function setup({ home, terminal, options }: Invocation<SetupOptions>): Promise<void> {
  const items = await setUp(home, options);
  const rows = items.map(({ item, ok, changed, message }) => [
    `${ok ? mark.good : mark.bad} ${item}`,
    ok ? (changed ? (options.dryRun ? "would change" : "changed") : "unchanged") : "failed",
    shortPath(message),
  ]);
  const needsRestart = !options.dryRun && items.some(({ item, changed }) => changed && item.startsWith("OpenClaw"));
  const next = needsRestart ? ["\nIf OpenClaw's gateway is running, restart it: openclaw gateway restart"] : [];
  const ok = items.every((item) => item.ok);
  terminal.result({ ok, dryRun: options.dryRun === true, items }, [table(["Item", "Result", "Detail"], rows), ...next]);
  if (!ok) process.exitCode = 1;
}
