import * as z from "zod";
import { ConnectorError, messageOf } from "../../state/errors";
import { jsonIn, type Verdict } from "./json-answer";

/** What an answer must look like. */
interface AnswerForm {
  /** The JSON Schema as text, to show the model. */
  schema: string | undefined;
  read(answer: string): Promise<Verdict>;
}

interface StandardSchema {
  "~standard": { validate(value: unknown): unknown };
}

const PathPart = z.union([z.object({ key: z.coerce.string() }).transform(({ key }) => key), z.coerce.string()]);
const Findings = z.object({
  value: z.unknown().optional(),
  issues: z.array(z.object({ message: z.string(), path: z.array(PathPart).default([]) })).optional(),
});

const described = new WeakMap<object, string>();

/** The caller's own copy of the library validates, so refinements and transforms count. */
async function standardCheck(schema: StandardSchema, answer: unknown): Promise<Verdict> {
  const { value, issues } = Findings.parse(await schema["~standard"].validate(answer));
  const problems = issues?.slice(0, 5).map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  return problems ? { problem: problems.join("; ") } : { value };
}

async function describe(schema: StandardSchema): Promise<string> {
  const { asSchema } = await import("@ai-sdk/provider-utils");
  const converted = await asSchema(schema as Parameters<typeof asSchema>[0]).jsonSchema;
  const text = JSON.stringify({ ...converted, $schema: undefined });
  described.set(schema, text);
  return text;
}

function form(schema: string | undefined, check: (value: unknown) => Verdict | Promise<Verdict>): AnswerForm {
  return {
    schema,
    async read(answer) {
      const json = jsonIn(answer);
      if (!json) return { problem: "The answer is not JSON." };
      const verdict = await check(json.value);
      return verdict.problem === undefined ? verdict : { problem: `The answer fails the schema: ${verdict.problem}` };
    },
  };
}

/** Throws for a schema that cannot be used, before anything is paid for. */
export async function answerForm(schema: unknown): Promise<AnswerForm> {
  if (schema === undefined) return form(undefined, (value) => ({ value }));
  try {
    // What Zod's own toJSONSchema returns has a hidden `~standard` too.
    const isJson = z.core.util.isPlainObject(schema) && !Object.keys(schema).includes("~standard");
    if (!isJson && "~standard" in (Object(schema) as object)) {
      const standard = schema as StandardSchema;
      return form(described.get(standard) ?? (await describe(standard)), (value) => standardCheck(standard, value));
    }
    if (!isJson) throw new Error("It must be JSON Schema, or of Zod 3.24 or later.");
    const text = JSON.stringify(schema);
    return form(text, (await import("./json-schema")).jsonSchemaCheck(text));
  } catch (cause) {
    throw new ConnectorError("usage", `The schema cannot be used. ${messageOf(cause)}`, { cause });
  }
}
