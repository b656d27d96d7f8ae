import { stripVTControlCharacters } from "node:util";
import picocolors from "picocolors";
import { codePointOf, UNSEEN } from "../protocol/text";

/** Node's own check, which honours NO_COLOR and TERM. Never into a pipe. */
export const colors = picocolors.createColors(process.stdout.isTTY ? process.stdout.hasColors() : false);

/** An agent's text may hold escape sequences, which would let it retitle the window or write to the clipboard. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Text with nothing in it that a person cannot see, or that a terminal obeys. */
export function exact(text: string): string {
  return text.replace(new RegExp(UNSEEN, "gu"), (character) => colors.inverse(`<${codePointOf(character)}>`));
}
