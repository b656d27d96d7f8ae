/* eslint-disable no-control-regex -- Terminal escapes are made of control characters. */
const COMMAND = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\x1b\[[0-?]*[ -/]*[@-ln-~]|\x1b[ -/]*[0-Z\\^-~]/g;
const COLOUR = /\x1b\[[0-?]*m/g;

/** Drops the terminal escapes that move the cursor, set a title or make a link. */
export function onlyColours(text: string): string {
  return text.replace(COMMAND, "");
}

export function withoutEscapes(text: string): string {
  return onlyColours(text).replace(COLOUR, "");
}
