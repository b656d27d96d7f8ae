import { parseArgs } from "node:util";
import * as z from "zod";
import { DRIVING_VARIABLE } from "../../daemon/driven/calls";
import { inert } from "../../jobs/terminal-text";
import { parseLine } from "../../platform/json-lines";
import { Refusal } from "../../protocol";
import { readInput } from "../../workflows/input";
import { Flags, type Settings, SETTINGS_VARIABLE } from "../../workflows/settings";
import { StepError } from "./step-error";

/** Reads a variable that is meant for this process, and not for those that it starts. */
function take(name: string): string | undefined {
  const value = process.env[name];
  Reflect.deleteProperty(process.env, name);
  return value;
}

const GO_ON = "Run the workflow again to go on from here.";
/** Not so for one that a workspace has started. */
const isResumable = !process.env[DRIVING_VARIABLE];

const fromCommand = parseLine(Flags, take(SETTINGS_VARIABLE) ?? "");

if (fromCommand) {
  // Killing `workflows run` must not leave the script going on unseen.
  if (!process.connected) process.exit(1);
  process.once("disconnect", () => process.exit(1));
  process.channel?.unref();
}

// These say all that there is to say, and their stacks are the library's.
process.on("uncaughtExceptionMonitor", (error) => {
  if (!(error instanceof StepError || error instanceof Refusal) || process.listenerCount("uncaughtException")) return;
  const isOfCall = error instanceof StepError && !["cancelled", "interrupted"].includes(error.reason);
  console.error(`Error: ${inert(error.message)}${isOfCall && isResumable ? `\n${GO_ON}` : ""}`);
  process.exit(1);
});

/** An `--input` that is not meant as JSON is left to the script, which may have an option of that name. */
function ownArguments(): Settings {
  const { fresh, input } = parseArgs({ options: { input: { type: "string" } }, strict: false }).values;
  const text = typeof input === "string" ? input : "";
  const value = /^\s*[@{[]/.test(text) ? readInput(text) : parseLine(z.unknown(), text);
  return { ...(fresh === true && { fresh }), ...(value !== undefined && { input: value }) };
}

/** What the command line asks for, be it that of `workflows run` or the script's own. */
export const commandLine: Settings = {
  ...ownArguments(),
  ...fromCommand,
  ...(fromCommand?.input !== undefined && { input: readInput(fromCommand.input) }),
};

/** Says what Ctrl-C has left, and changes nothing about what it does. Returns what stops listening. */
export function remarkOnInterrupt(): () => void {
  const remark = (): void => {
    console.error(`\nInterrupted. Calls under way finish in the background.\n${GO_ON}`);
    if (process.listenerCount("SIGINT") === 0) process.kill(process.pid, "SIGINT");
  };
  process.prependOnceListener("SIGINT", remark);
  return () => process.off("SIGINT", remark);
}

/** The key of the run that the daemon started this script for. The first workflow gets it. */
export function takeDrivingKey(): string | undefined {
  return take(DRIVING_VARIABLE);
}

/** For `workflows run --json`. */
export async function reportToCommand(report: object): Promise<void> {
  if (fromCommand) await new Promise((sent) => process.send?.(report, sent));
}
