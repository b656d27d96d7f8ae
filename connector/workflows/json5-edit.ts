import { type ArrayNode, type ObjectNode, parse, type ValueNode } from "@humanwhocodes/momoa";

function memberOf({ members }: ObjectNode, key: string): ValueNode | undefined {
  return members.findLast(({ name }) => (name.type === "String" ? name.value : name.name) === key)?.value;
}

/** The deepest node that lies on `path`, and the keys that are left from there. */
function reach(node: ValueNode, path: string[]): { node: ValueNode; rest: string[] } {
  const [key, ...rest] = path;
  const member = key !== undefined && node.type === "Object" ? memberOf(node, key) : undefined;
  return member ? reach(member, rest) : { node, rest: path };
}

function nested(path: string[], value: unknown): string {
  return path.reduceRight((inner, key) => `{ ${JSON.stringify(key)}: ${inner} }`, JSON.stringify(value));
}

/** At the front, an entry comes between no other and its comma or comment. */
function prepend(text: string, container: ObjectNode | ArrayNode, entry: string): string {
  const at = container.loc.start.offset + 1;
  const [first] = container.type === "Object" ? container.members : container.elements;
  if (!first) return text.slice(0, at) + entry + text.slice(at);
  const lineBreak = /\r?\n[ \t]*$/.exec(text.slice(at, first.loc.start.offset))?.[0];
  if (!lineBreak) return text.slice(0, at) + (text[at] === " " ? ` ${entry},` : `${entry}, `) + text.slice(at);
  const lineEnd = at + (/^[ \t]*\/\/.*/.exec(text.slice(at))?.[0].length ?? 0);
  return `${text.slice(0, lineEnd)}${lineBreak}${entry},${text.slice(lineEnd)}`;
}

/** Sets one value in JSON5 text. Every other character stays, and what is added is plain JSON. */
export function setValue(text: string, path: string[], value: unknown): string {
  const { node, rest } = reach(parse(text, { mode: "json5" }).body, path);
  const [key, ...inner] = rest;
  if (key !== undefined && node.type === "Object") {
    return prepend(text, node, `${JSON.stringify(key)}: ${nested(inner, value)}`);
  }
  return text.slice(0, node.loc.start.offset) + nested(rest, value) + text.slice(node.loc.end.offset);
}

/** The same for one more item of a list, which is begun if need be. */
export function addItem(text: string, path: string[], item: string): string {
  const { node, rest } = reach(parse(text, { mode: "json5" }).body, path);
  const isList = rest.length === 0 && node.type === "Array";
  return isList ? prepend(text, node, JSON.stringify(item)) : setValue(text, path, [item]);
}
