import { type Command, Option } from "commander";
import type { Handler } from "../invocation";

type Load<Options> = () => Promise<Handler<Options>>;

/** The handler is loaded only when its command runs, so that `--help` and `--version` are instant. */
function define<Options>(command: Command, load: Load<Options>, configures: boolean): void {
  command
    .option("--json", "print the result as JSON")
    .option("--debug", "show details of errors, and local paths in JSON")
    .action(async () => {
      const [{ invoke }, handler] = await Promise.all([import("../invocation"), load()]);
      // Not a `--` that is the value of an option.
      const takesValue = (flag = ""): boolean =>
        command.options.some(({ short, long, required }) => required && [short, long].includes(flag));
      const dashes = process.argv.findIndex((word, index) => word === "--" && !takesValue(process.argv[index - 1]));
      const passedOn = dashes >= 0 && !configures ? process.argv.slice(dashes + 1) : [];
      const args = command.args.slice(0, command.args.length - passedOn.length);
      await invoke(handler, { args, passedOn, options: command.opts<Options & object>() }, { configures });
    });
}

/** A command that changes the connector, which an agent inside a run may not. */
export function forOwner<Options>(command: Command, load: Load<Options>): void {
  define(command, load, true);
}

export function forAnyone<Options>(command: Command, load: Load<Options>): void {
  define(command, load, false);
}

export const yes = (): Option => new Option("-y, --yes", "agree without being asked");
export const workspace = (): Option =>
  new Option("-w, --workspace <slug>", "which workspace, if the device has several");
export const programLine = (): Option =>
  new Option("--command <line>", "the program to run, for the types acp and command");

export const fallback = (): Option =>
  new Option(
    "--fallback <names>",
    "agents or types that take over on quota, auth or a stall, as in codex,gemini",
  ).argParser((names) => names.split(/[\s,]+/).filter(Boolean));

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
