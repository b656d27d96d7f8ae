import type { Command, Help, HelpConfiguration } from "commander";
import { colors } from "../../jobs/terminal-text";
import { EXAMPLES } from "./examples";

/** The words that lead to a command, without the program's name. */
export function pathOf(command: Command): string[] {
  return command.parent ? [...pathOf(command.parent), command.name()] : [];
}

export function fullName(command: Command): string {
  return ["agent-connector", ...pathOf(command)].join(" ");
}

/** A group with none of its own shows the first of each of its commands. */
export function examplesOf(command: Command): string[] {
  const own = EXAMPLES[pathOf(command).join(" ")]?.map((example) => `agent-connector ${example}`);
  return own ?? command.commands.flatMap((within) => examplesOf(within).slice(0, 1));
}

export function usageOf(command: Command): string {
  return `${fullName(command)} ${command.commands.length > 0 ? "<command> [options]" : command.usage()}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What it is for comes first, then its commands, and only then the options. */
function formatHelp(command: Command, help: Help): string {
  const width = help.padWidth(command, help);
  const item = (term: string, about: string): string => help.formatItem(term, width, capitalized(about), help);
  const section = (title: string, lines: string[]): string[] => help.formatItemList(title, lines, help);
  const groups = help.groupItems([...command.commands], help.visibleCommands(command), (within) =>
    within.helpGroup() ? within.helpGroup() : "Commands:",
  );
  return [
    `${help.boxWrap(`${capitalized(command.description())}.`, help.helpWidth ?? 80)}\n`,
    section("Usage:", [`  ${usageOf(command)}`]),
    [...groups].flatMap(([title, commands]) =>
      section(
        title,
        commands.map((within) => item(within.name(), within.summary() || within.description())),
      ),
    ),
    section(
      "Arguments:",
      help.visibleArguments(command).map((argument) => item(argument.name(), help.argumentDescription(argument))),
    ),
    section(
      "Options:",
      help.visibleOptions(command).map((option) => item(help.optionTerm(option), help.optionDescription(option))),
    ),
    section(
      "Examples:",
      examplesOf(command).map((example) => `  ${example}`),
    ),
  ]
    .flat()
    .join("\n");
}

export const HELP: HelpConfiguration = {
  formatHelp,
  styleTitle: colors.bold,
  subcommandTerm: (command) => command.name(),
  // So that the long names line up.
  optionTerm: ({ flags, short }) => (short ? flags : `    ${flags}`),
};

/** A further section, below the examples. */
export function note(title: string, ...lines: string[]): string {
  return ["", colors.bold(`${title}:`), ...lines.map((line) => `  ${line}`)].join("\n");
}
