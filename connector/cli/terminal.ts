import { createInterface } from "node:readline/promises";
import { stripVTControlCharacters } from "node:util";
import colors from "picocolors";
import { ConnectorError } from "../state/errors";

export interface CommonOptions {
  json?: boolean;
  debug?: boolean;
  yes?: boolean;
}

/** Fields that `--json` leaves out unless `--debug` is given, so that its output is safe to paste. */
const LOCAL_FIELDS = new Set(["cwd", "path", "command", "home"]);

export const mark = { good: colors.green("✓"), warning: colors.yellow("!"), off: colors.dim("–") };

export function hint(command: string): string {
  return colors.cyan(`agent-connector ${command}`);
}

export function table(header: string[], rows: string[][]): string {
  const length = (cell = ""): number => stripVTControlCharacters(cell).length;
  const all = [header.map((title) => colors.dim(title.toUpperCase())), ...rows];
  const widths = header.map((_, column) => all.reduce((width, row) => Math.max(width, length(row[column])), 0));
  const pad = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - length(cell));
  return all.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** A command's dealings with the person or the script that ran it. */
export class Terminal {
  private answers: AsyncIterator<string, undefined> | undefined;

  constructor(private readonly options: CommonOptions) {}

  /** Progress and remarks. With `--json` they go to stderr, which leaves stdout to the result. */
  say(text: string): void {
    (this.options.json ? process.stderr : process.stdout).write(`${text}\n`);
  }

  result(data: unknown, text: string | string[] = []): void {
    const { json, debug } = this.options;
    const hideLocal = (key: string, value: unknown): unknown => (!debug && LOCAL_FIELDS.has(key) ? undefined : value);
    const output = json ? JSON.stringify(data, hideLocal, 2) : [text].flat().join("\n");
    if (output) process.stdout.write(`${output}\n`);
  }

  /** An empty line gives `preferred`. The end of the input gives undefined. */
  async ask(question: string, preferred: boolean): Promise<boolean | undefined> {
    if (this.options.yes) return true;
    this.answers ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
    process.stderr.write(`${colors.bold(question)} ${colors.dim(preferred ? "[Y/n]" : "[y/N]")} `);
    const { value } = await this.answers.next();
    if (value === undefined || !process.stdin.isTTY) process.stderr.write("\n");
    return value === undefined ? undefined : /^y(es)?$/i.test(value.trim() || (preferred ? "y" : "n"));
  }

  /** Goes on only after a yes. */
  async confirm(question: string): Promise<void> {
    const answer = await this.ask(question, false);
    if (answer === undefined) throw new ConnectorError("usage", "There is nobody to answer that. To agree, add --yes.");
    if (!answer) throw new ConnectorError("refused", "Nothing was changed.");
  }

  close(): void {
    if (this.answers) process.stdin.destroy();
  }
}
