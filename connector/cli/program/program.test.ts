import { split } from "shlex";
import { afterEach, expect, test, vi } from "vitest";
import { createProgram } from ".";
import { EXAMPLES } from "./examples";
import { pathOf } from "./help";

afterEach(() => vi.restoreAllMocks());

/** The command that the words reach, or else what is said about them. None is carried out. */
async function parse(line) {
  const said = vi.spyOn(console, "error").mockClear().mockReturnValue();
  vi.spyOn(process, "exit").mockImplementation(() => {
    throw new Error("Exited");
  });
  const program = createProgram().hook("preAction", (_program, command) => {
    if (command.name() !== "help") throw new Error(pathOf(command).join(" "));
  });
  const { message } = await program.parseAsync(split(line), { from: "user" }).catch((error) => error);
  return said.mock.lastCall?.[0] ?? message;
}

test("every example is a valid use of the command that shows it", async () => {
  for (const [command, examples] of Object.entries(EXAMPLES)) {
    for (const example of examples) {
      expect(await parse(example.replace(/ [<>] .*/, "")), example).toMatch(new RegExp(`^${command}[a-z ]*$`));
    }
  }
});

test("every help fits in 80 columns", () => {
  const all = (command) => [command, ...command.commands.flatMap(all)];
  const lines = all(createProgram()).flatMap((command) => command.helpInformation().split("\n"));
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test.each([
  ["stauts", "Did you mean status?"],
  ["cancel 1f0c", "Did you mean jobs cancel?"],
  ["login", "Did you mean device connect?"],
  ["policy shwo", "Did you mean policy show?"],
  ["autopilot stop", "Did you mean autopilot pause?"],
  ["help jobs zzz", 'There is no command "zzz".\n'],
  ["status --jsno", "Did you mean --json?"],
  ["jobs get", "Example:  agent-connector jobs get"],
])("%s is answered with the way on", async (line, advice) => {
  expect(await parse(line)).toContain(advice);
});
