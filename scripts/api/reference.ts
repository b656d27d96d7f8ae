import type { Procedure } from "./procedures";
import { isPresent, type Shape, spell } from "./shape";

const HEADING = "## Procedures\n";

const CALLERS: Record<Procedure["caller"], string | undefined> = {
  anyone: "no token",
  person: undefined,
  admin: "`admin` scope",
  session: "browser only",
  device: "device only",
  agent: "agent only",
};

/** The names of an output's fields, two levels deep. The client's types have the rest. */
function outline(shape: Shape, depth = 2): string {
  if (shape.kind === "array") return `[${outline(shape.item, depth)}]`;
  if (shape.kind === "union") return [...new Set(shape.options.map((option) => outline(option, depth)))].join(" | ");
  if (shape.kind !== "object") return spell(shape);
  const fields = shape.fields.map(({ name, optional, shape: field }) => {
    const inner = field.kind === "array" ? field.item : field;
    const opens = depth > 1 && inner.kind === "object";
    return `${name}${optional ? "?" : ""}${opens ? `: ${outline(field, depth - 1)}` : ""}`;
  });
  return `{ ${fields.join(", ")} }`;
}

function entry({ path, type, caller, input, output }: Procedure): string {
  const terms = [type === "query" ? "GET" : "POST", CALLERS[caller]].filter(Boolean).join(", ");
  return [
    `- **\`${path}\`** (${terms})`,
    isPresent(input) && `  - Takes \`${spell(input)}\``,
    isPresent(output) && `  - Returns \`${outline(output)}\``,
  ]
    .filter(Boolean)
    .join("\n");
}

/** The page with its last section, the reference, written anew. */
export function withReference(page: string, procedures: Procedure[]): string {
  const routerOf = ({ path }: Procedure): string => path.slice(0, path.indexOf("."));
  const sections = [...new Set(procedures.map(routerOf))].sort().map((router) => {
    const entries = procedures.filter((procedure) => routerOf(procedure) === router).map(entry);
    return `### ${router}\n\n${entries.join("\n")}\n`;
  });
  return `${page.split(HEADING)[0] ?? ""}${HEADING}
<!-- From here on, this page is generated from the router by \`npm run api\`. -->

A GET takes the \`read\` scope and a POST \`write\`, unless it says otherwise. Outputs show their field names; the
[client's types](../connector/sdk/generated/procedures.ts) have them in full.

${sections.join("\n")}`;
}
