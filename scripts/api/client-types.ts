import type { Procedure } from "./procedures";
import { spell } from "./shape";

const FOR_SCRIPTS: Procedure["caller"][] = ["anyone", "person", "admin"];

/** The router's types with no import, since the connector is installed without the server. */
export function clientTypes(procedures: Procedure[]): string {
  const entries = procedures
    .filter(({ caller }) => FOR_SCRIPTS.includes(caller))
    .map(({ path, type, input, output }) => {
      const [inputType, outputType] = [input, output].map((shape) => spell(shape, { comments: true }));
      return `"${path}": {\ntype: "${type}"; input: ${inputType ?? ""}; output: ${outputType ?? ""} };`;
    });
  return `// Generated from the server's router by \`npm run api\`. Do not edit.

/** What an API token may call, by path. */
export interface Procedures {
${entries.join("\n")}
}
`;
}
