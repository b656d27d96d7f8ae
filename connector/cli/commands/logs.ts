import { existsSync, readFileSync, watchFile } from "node:fs";
import { agentName } from "../../state/agents";
import { parseCount } from "../arguments";
import type { Invocation } from "../invocation";

const LINE = /^(?<time>\S+) \[(?<agent>[^\]]+)\] (?<message>.*)$/;

export function logs({
  home,
  terminal,
  args: [agent],
  options,
}: Invocation<{ follow?: boolean; lines: string }>): void {
  const count = parseCount("--lines", options.lines);
  const only = agent && agentName(agent);
  const path = home.logFile;
  let offset = 0;

  function readNew(): string[] {
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    // A shorter file is a new one: the log was rotated.
    const from = bytes.length < offset ? 0 : offset;
    offset = bytes.lastIndexOf("\n") + 1;
    const lines = bytes.toString("utf8", from, offset).split("\n").filter(Boolean);
    return lines.filter((line) => !only || LINE.exec(line)?.groups?.agent === only);
  }
  const entry = (line: string): object => LINE.exec(line)?.groups ?? { message: line };

  const latest = readNew().slice(-count);
  if (!options.follow) {
    terminal.result(
      latest.map(entry),
      latest.length > 0 ? latest : `Nothing has been logged${only ? ` for ${only}` : " yet"}.`,
    );
    return;
  }
  const print = (lines: string[]): void => {
    for (const line of lines) terminal.line(entry(line), line);
  };
  print(latest);
  watchFile(path, { interval: 200 }, () => {
    print(readNew());
  });
}
