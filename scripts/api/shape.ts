import ts from "typescript";

/** A type spelled out, so that it refers to nothing else. */
export type Shape =
  | { kind: "plain"; text: string }
  | { kind: "union"; options: Shape[] }
  | { kind: "array"; item: Shape }
  | { kind: "record"; value: Shape }
  | { kind: "object"; fields: Field[] };

export interface Field {
  name: string;
  optional: boolean;
  comment: string;
  shape: Shape;
}

const plain = (text: string): Shape => ({ kind: "plain", text });

/** The compiler orders a union by when it first met each member, which changes with unrelated code. */
function unionOf(shapes: Shape[]): Shape {
  const byText = new Map(shapes.map((shape) => [spell(shape), shape]));
  if (byText.has("true") && byText.delete("false") && byText.delete("true")) byText.set("boolean", plain("boolean"));
  const sortKey = (text: string): string => (/^(null|undefined)$/.test(text) ? `~${text}` : text);
  const options = [...byText].sort(([a], [b]) => (sortKey(a) < sortKey(b) ? -1 : 1)).map(([, shape]) => shape);
  return options.length === 1 && options[0] ? options[0] : { kind: "union", options };
}

export function shapeOf(checker: ts.TypeChecker, type: ts.Type, within: ts.Type[] = []): Shape {
  // Only arbitrary JSON contains itself.
  if (within.includes(type) || type.flags & ts.TypeFlags.Any) return plain("unknown");
  const inner = (part: ts.Type): Shape => shapeOf(checker, part, [...within, type]);
  // tRPC gives `never` as the JSON of nothing.
  if (type.flags & (ts.TypeFlags.Void | ts.TypeFlags.Never)) return plain("undefined");
  if (type.isUnion()) return unionOf(type.types.map(inner));
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return plain(checker.typeToString(type));

  const item = checker.isArrayLikeType(type) ? type.getNumberIndexType() : undefined;
  if (item) return { kind: "array", item: inner(item) };
  const value = type.getStringIndexType();
  if (value && type.getProperties().length === 0) return { kind: "record", value: inner(value) };

  const fields = type.getProperties().map((property): Field => {
    const optional = (property.flags & ts.SymbolFlags.Optional) !== 0;
    const shape = inner(checker.getTypeOfSymbol(property));
    const present = optional && shape.kind === "union" ? unionOf(shape.options.filter(isPresent)) : shape;
    const comment = ts.displayPartsToString(property.getDocumentationComment(checker)).replace(/\s+/g, " ");
    return { name: property.name, optional, comment, shape: present };
  });
  return { kind: "object", fields: fields.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

export function isPresent(shape: Shape): boolean {
  return shape.kind !== "plain" || shape.text !== "undefined";
}

/** As TypeScript. */
export function spell(shape: Shape, { comments = false } = {}): string {
  const inner = (part: Shape): string => spell(part, { comments });
  switch (shape.kind) {
    case "plain":
      return shape.text;
    case "union":
      return shape.options.map(inner).join(" | ");
    case "array":
      return shape.item.kind === "union" ? `(${inner(shape.item)})[]` : `${inner(shape.item)}[]`;
    case "record":
      return `Record<string, ${inner(shape.value)}>`;
    case "object": {
      const fields = shape.fields.map(({ name, optional, comment, shape: field }) => {
        const key = /^\w+$/.test(name) ? name : JSON.stringify(name);
        return `${comments && comment ? `\n/** ${comment} */\n` : ""}${key}${optional ? "?" : ""}: ${inner(field)}`;
      });
      return `{ ${fields.join("; ")} }`;
    }
  }
}
