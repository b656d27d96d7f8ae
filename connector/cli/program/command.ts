import { Command, type ErrorOptions } from "commander";
import { distance } from "fastest-levenshtein";
import { colors, inert } from "../../jobs/terminal-text";
import { capitalized, examplesOf, fullName, pathOf, usageOf } from "./help";

const MAX_SUGGESTIONS = 3;

/** What other tools call our commands. */
const SYNONYMS: Record<string, string[]> = {
  "device connect": ["login", "pair"],
  disconnect: ["logout", "unpair"],
  status: ["agents", "ps", "info"],
  list: ["ls"],
  get: ["show", "view"],
  remove: ["rm", "delete"],
  cancel: ["stop", "kill"],
  pause: ["stop"],
  run: ["start"],
  deploy: ["init", "create"],
  up: ["daemon", "restart"],
  update: ["upgrade"],
};

function descendants(command: Command): Command[] {
  const visible = command.commands.filter((within) => within.description());
  return visible.flatMap((within) => [within, ...descendants(within)]);
}

/** Commands at any depth that have the name, else those that go by it elsewhere, else the group's own that are like it. */
function meant(group: Command, typed: string): Command[] {
  const word = typed.toLowerCase();
  const all = descendants(group);
  const sorted = (text: string): string => Array.from(text).sort().join("");
  const isLike = (name: string): boolean =>
    distance(word, name) <= name.length / 3 || sorted(word) === sorted(name) || name.startsWith(word);
  const alike = all.filter((command) => command.parent === group && isLike(command.name()));
  const guesses = [
    all.filter((command) => command.name() === word),
    all.filter((command) => (SYNONYMS[pathOf(command).join(" ")] ?? SYNONYMS[command.name()])?.includes(word)),
    alike.sort((a, b) => distance(word, a.name()) - distance(word, b.name())).slice(0, 1),
  ];
  return guesses.find((commands) => commands.length > 0)?.slice(0, MAX_SUGGESTIONS) ?? [];
}

function unknownCommand(group: Command, typed: string): string[] {
  const names = meant(group, typed).map((command) => pathOf(command).join(" "));
  const guess = names.length > 0 ? ` Did you mean ${names.join(", or ")}?` : "";
  return [`There is no command "${typed}".${guess}`, `See them all: ${fullName(group)} --help`];
}

/** What is wrong, and then how to get it right. */
function explain(command: Command, message: string, code: string | undefined): string[] {
  const [typed = ""] = command.args;
  if (code === "commander.unknownCommand") return unknownCommand(command, typed);
  // A group's default command is handed whatever names no other.
  if (code === "commander.excessArguments" && command.parent && command.parent.args[0] !== command.name())
    return unknownCommand(command.parent, typed);
  const [problem = "", guess = ""] = message.replace(/^error: /, "").split("\n");
  const [example] = examplesOf(command);
  return [
    `${capitalized(problem).replace(/\.?$/, ".")} ${guess.slice(1, -1)}`.trim(),
    `Usage:    ${usageOf(command)}`,
    ...(example ? [`Example:  ${example}`] : []),
    `More:     ${fullName(command)} --help`,
  ];
}

/** A command whose mistakes read like the connector's other errors, and exit with 2. */
export class ConnectorCommand extends Command {
  override createCommand(name?: string): Command {
    return new ConnectorCommand(name).helpCommand(false);
  }

  override error(message: string, { code }: ErrorOptions = {}): never {
    const [problem = "", ...advice] = explain(this, message, code).map(inert);
    if (process.argv.includes("--json"))
      console.log(JSON.stringify({ error: { code: "usage", message: problem } }, null, 2));
    console.error([`${colors.red("Error:")} ${problem}`, "", ...advice].join("\n"));
    return process.exit(2);
  }

  /** A group by itself is a request for its help, and no mistake. */
  override help(): never {
    return super.help();
  }
}

/** For `help jobs list`. */
export function showHelpOn(group: Command, [name, ...rest]: string[]): never {
  if (name === undefined) return group.help();
  const within = group.commands.find((command) => [command.name(), ...command.aliases()].includes(name));
  if (within) return showHelpOn(within, rest);
  group.args = [name];
  return group.error("", { code: "commander.unknownCommand" });
}
