import type { Agent } from "../../../../_lib/api";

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

/**
 * The ids of the agents that a draft seems to be for: those mentioned or replied to, or else those `listening` to every
 * message. It only decides what the composer offers. Who answers is up to the server.
 */
export function agentsAddressed(
  text: string,
  agents: Agent[],
  repliedTo: string | undefined,
  listening: string[],
): string[] {
  const words = new Set<string>(text.toLowerCase().match(/(?<=(?<!\w)@)[\w-]+/g));
  const asked = agents.filter(
    ({ id, name, type, canControl }) => id === repliedTo || words.has(name) || (canControl && words.has(type)),
  );
  return asked.length > 0 ? asked.map(({ id }) => id) : listening;
}
