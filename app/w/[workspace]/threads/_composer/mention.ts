/** The `@name` that is being typed at the caret, if there is one. */
export function mentionAt(text: string, caret: number): { start: number; query: string } | undefined {
  const query = /(?:^|[\s(])@([\w-]*)$/.exec(text.slice(0, caret))?.[1];
  return query === undefined ? undefined : { start: caret - query.length - 1, query: query.toLowerCase() };
}

/** Puts `name` in place of the mention that begins at `start`. */
export function completeMention(text: string, start: number, name: string): { text: string; caret: number } {
  const head = `${text.slice(0, start)}@${name} `;
  return { text: head + text.slice(start).replace(/^@[\w-]* ?/, ""), caret: head.length };
}
