import { homedir } from "node:os";
import { sep } from "node:path";
import { createInterface } from "node:readline/promises";
import { colors } from "../jobs/terminal-text";
import { ConnectorError } from "../state/errors";

export { colors, inert } from "../jobs/terminal-text";
export { table } from "./table";

export interface CommonOptions {
  json?: boolean;
  debug?: boolean;
  yes?: boolean;
}

/** Fields that `--json` leaves out unless `--debug` is given, so that its output is safe to paste. */
const LOCAL_FIELDS = new Set(["cwd", "path", "paths", "home"]);
/** In these, a path is cut down to its last name. */
const MESSAGE_FIELDS = new Set(["message", "problem", "fix", "stderr", "title"]);
const ABSOLUTE_PATH = /(?<=^|[\s"(])(?:[A-Z]:)?(?:[\\/][^\s\\/"]+)+[\\/]([^\s\\/"]+)/g;

export const mark = {
  good: colors.green("✓"),
  warning: colors.yellow("!"),
  bad: colors.red("✗"),
  off: colors.dim("–"),
};

export function hint(command: string): string {
  return colors.cyan(`agent-connector ${command}`);
}

/** For a table on a terminal. A pipe gets the whole path. */
export function shortPath(path: string): string {
  return process.stdout.isTTY && path.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path;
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
    const output = this.options.json ? this.toJson(data, 2) : [text].flat().join("\n");
    if (output) process.stdout.write(`${output}\n`);
  }

  /** One of a stream of results, each on a line of its own. */
  line(data: unknown, text = ""): void {
    process.stdout.write(`${this.options.json ? this.toJson(data) : text}\n`);
  }

  /** Shows that `work` is under way. */
  async progress<Result>(message: string, work: () => Promise<Result>): Promise<Result> {
    if (!process.stderr.isTTY) {
      process.stderr.write(`${message}...\n`);
      return work();
    }
    const { default: createSpinner } = await import("yocto-spinner");
    const spinner = createSpinner({ text: message }).start();
    return work().finally(() => spinner.stop());
  }

  /** Asks without showing what is typed. From a pipe, it takes the next line. */
  async secret(name: string): Promise<string> {
    const typed = process.stdin.isTTY
      ? await (await import("@clack/prompts")).password({ message: `${name}:`, output: process.stderr })
      : await this.nextLine();
    if (typeof typed === "string" && typed.trim()) return typed.trim();
    throw new ConnectorError("usage", `No value was given for ${name}, so nothing was changed.`);
  }

  /** An empty line gives `preferred`. The end of the input gives undefined. */
  async ask(question: string, preferred: boolean): Promise<boolean | undefined> {
    if (this.options.yes) return true;
    process.stderr.write(`${colors.bold(question)} ${colors.dim(preferred ? "[Y/n]" : "[y/N]")} `);
    const value = await this.nextLine();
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

  private toJson(data: unknown, indent?: number): string {
    const withoutPaths = (key: string, value: unknown): unknown => {
      if (LOCAL_FIELDS.has(key)) return undefined;
      return typeof value === "string" && MESSAGE_FIELDS.has(key) ? value.replace(ABSOLUTE_PATH, "$1") : value;
    };
    return JSON.stringify(data, this.options.debug ? undefined : withoutPaths, indent);
  }

  private async nextLine(): Promise<string | undefined> {
    this.answers ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
    return (await this.answers.next()).value;
  }
}
