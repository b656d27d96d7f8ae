import { readFileSync } from "node:fs";
import { ConnectorError, messageOf } from "../state/errors";

/** The value of `--input`: JSON, or `@` and the name of a file that holds it. */
export function readInput(given: string): unknown {
  try {
    return JSON.parse((given.startsWith("@") ? readFileSync(given.slice(1), "utf8") : given).trim());
  } catch (error) {
    const forms = `JSON, as in '{"topic": "caching"}', or a file of it, as in @items.json`;
    throw new ConnectorError("usage", `--input takes ${forms}. ${messageOf(error)}`, { cause: error });
  }
}
