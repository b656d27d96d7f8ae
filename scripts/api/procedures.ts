import ts from "typescript";
import * as z from "zod";
import { appRouter } from "../../server/trpc/router";
import { type Shape, shapeOf } from "./shape";

const Definition = z.object({
  type: z.enum(["query", "mutation"]),
  meta: z.object({ caller: z.enum(["anyone", "person", "admin", "session", "device", "agent"]) }),
});

export interface Procedure {
  path: string;
  type: "query" | "mutation";
  caller: z.infer<typeof Definition>["meta"]["caller"];
  input: Shape;
  output: Shape;
}

const WIRE_TYPES = "scripts/api/wire-types.ts";

/** Asks the compiler for the type at a dotted path within one of the types that `WIRE_TYPES` exports. */
function openTypes(): (path: string) => Shape {
  const config: unknown = ts.readConfigFile("tsconfig.json", (file) => ts.sys.readFile(file)).config;
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const program = ts.createProgram([WIRE_TYPES], options);
  const checker = program.getTypeChecker();
  const aliases = program.getSourceFile(WIRE_TYPES)?.statements.filter(ts.isTypeAliasDeclaration) ?? [];
  return (path) => {
    const [root, ...names] = path.split(".");
    const alias = aliases.find(({ name }) => name.text === root);
    let type = alias && checker.getTypeAtLocation(alias);
    for (const name of names) {
      const property = type?.getProperty(name);
      type = property && checker.getTypeOfSymbol(property);
    }
    if (!type) throw new Error(`The type of ${path} is unknown. Run: npm run typecheck`);
    return shapeOf(checker, type);
  };
}

/** Every procedure of the router, with what travels in and out as JSON. */
export function readProcedures(): Procedure[] {
  const shapeAt = openTypes();
  const procedures: Record<string, object> = appRouter._def.procedures;
  return Object.entries(procedures).map(([path, procedure]) => {
    const { type, meta } = Definition.parse(Reflect.get(procedure, "_def"));
    return { path, type, caller: meta.caller, input: shapeAt(`Inputs.${path}`), output: shapeAt(`Outputs.${path}`) };
  });
}
