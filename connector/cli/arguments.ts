import { resolve } from "node:path";
import ms, { type StringValue } from "ms";
import { parse } from "unbash";
import { Preset, PRESETS } from "../protocol";
import { ConnectorError } from "../state/errors";

/** A bare number is in seconds. */
export function parseDuration(option: string, text: string): number {
  const duration = /^\s*[\d.]+\s*$/.test(text) ? Number(text) * 1000 : text.trim() && ms(text.trim() as StringValue);
  if (typeof duration === "number" && duration >= 0) return duration;
  throw new ConnectorError("usage", `${option} takes a length of time, such as 90, 30s, 10m or 2h.`);
}

export function parseCount(option: string, text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count > 0) return count;
  throw new ConnectorError("usage", `${option} takes a whole number above 0.`);
}

/** The program and arguments of the owner's `--command`. A line that needs a shell, such as a pipe, gets one. */
export function splitCommand(line: string | undefined): string[] | undefined {
  if (line === undefined) return undefined;
  const { commands, errors } = parse(line);
  if (errors?.[0]) throw new ConnectorError("usage", `--command cannot be read: ${errors[0].message}`);
  const [statement, second] = commands;
  if (!statement) return [];
  const { command } = statement;
  const parts =
    command.type === "Command" && command.name && !second ? [...command.prefix, command.name, ...command.suffix] : [];
  const words = parts.flatMap((part) =>
    part.type === "Word" && !/^~|[$`*?]/.test(part.text.replace(/'[^']*'/g, "")) ? part.value : [],
  );
  const [program, ...args] = words;
  // Only after a single command is it clear where further arguments belong.
  if (!program || words.length < parts.length) {
    return ["sh", "-c", parts.length > 0 && !/[;&#\n]/.test(line) ? `${line} "$@"` : line, "sh"];
  }
  // It is run in another folder.
  return [program.includes("/") ? resolve(program) : program, ...args];
}

export function parsePreset(flag: string, text: string): Preset {
  const preset = Preset.safeParse(text.trim().toLowerCase()).data;
  if (!preset) throw new ConnectorError("usage", `${flag} must be one of ${PRESETS.join(", ")}.`);
  return preset;
}
