import colors from "picocolors";
import { Refusal } from "../protocol";
import { messageOf } from "../state/errors";
import { Home } from "../state/home";
import { type CommonOptions, Terminal } from "./terminal";

export interface Invocation<Options = object> {
  home: Home;
  terminal: Terminal;
  args: string[];
  options: Options & CommonOptions;
}

export type Handler<Options> = (invocation: Invocation<Options>) => void | Promise<void>;

export async function invoke<Options>(
  handler: Handler<Options>,
  args: string[],
  options: Options & CommonOptions,
): Promise<void> {
  const terminal = new Terminal(options);
  try {
    await handler({ home: new Home(), terminal, args, options });
  } catch (error) {
    const code = error instanceof Refusal ? String(error.code) : "unexpected";
    terminal.result({ error: { code, message: messageOf(error) } });
    console.error(colors.red("Error:"), options.debug ? error : messageOf(error));
    process.exitCode = code === "usage" ? 2 : 1;
  } finally {
    terminal.close();
  }
}
