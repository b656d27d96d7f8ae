import { Refusal } from "../protocol";
import { messageOf } from "../state/errors";
import { Home, refuseInsideRun } from "../state/home";
import { colors, type CommonOptions, Terminal } from "./terminal";

export interface Invocation<Options = object> {
  home: Home;
  terminal: Terminal;
  args: string[];
  /** What followed `--`. */
  passedOn: string[];
  options: Options & CommonOptions;
}

export type Handler<Options> = (invocation: Invocation<Options>) => void | Promise<void>;

const EXIT_CODES: Record<string, number> = { usage: 2, config: 3, agent_missing: 127 };

export async function invoke<Options>(
  handler: Handler<Options>,
  given: Pick<Invocation<Options>, "args" | "passedOn" | "options">,
  { configures }: { configures: boolean },
): Promise<void> {
  const { options } = given;
  const terminal = new Terminal(options);
  // As in `agent-connector jobs list | head`.
  process.stdout.on("error", () => process.exit());
  try {
    if (configures) refuseInsideRun();
    await handler({ home: new Home(), terminal, ...given });
  } catch (error) {
    const code = error instanceof Refusal ? String(error.code) : "unexpected";
    terminal.result({ error: { code, message: messageOf(error) } });
    console.error(colors.red("Error:"), options.debug ? error : messageOf(error));
    process.exitCode ??= EXIT_CODES[code] ?? 1;
  } finally {
    terminal.close();
  }
}
