import { Ajv, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020";
import addFormats from "ajv-formats";
import type { Verdict } from "./json-answer";

const MAX_KEPT = 100;
const MAX_ERRORS = 5;

const OPTIONS = { allErrors: true, strict: false, logger: false, addUsedSchema: false } as const;
const draft7 = addFormats(new Ajv(OPTIONS));
const draft2020 = addFormats(new Ajv2020(OPTIONS));

/** By a schema's text, since scripts write theirs anew in each call, and compiling takes milliseconds. */
const compiled = new Map<string, ValidateFunction>();

function compile(text: string): ValidateFunction {
  const { $schema, ...schema } = JSON.parse(text) as Record<string, unknown>;
  const isNew = typeof $schema === "string" ? /\/draft\/20/.test($schema) : text.includes('"prefixItems":');
  const ajv = isNew ? draft2020 : draft7;
  try {
    return ajv.compile(schema);
  } finally {
    ajv.removeSchema(schema);
  }
}

/** Throws if the text is no valid JSON Schema. */
export function jsonSchemaCheck(text: string): (value: unknown) => Verdict {
  const validate = compiled.get(text) ?? compile(text);
  if (compiled.size >= MAX_KEPT) compiled.clear();
  compiled.set(text, validate);
  return (value) => {
    if (validate(value)) return { value };
    const problems = (validate.errors ?? []).slice(0, MAX_ERRORS).map(({ instancePath, message = "", params }) => {
      const detail: unknown = params.allowedValues ?? params.additionalProperty;
      const what = detail === undefined ? message : `${message}: ${JSON.stringify(detail)}`;
      return instancePath ? `${instancePath.slice(1).replaceAll("/", ".")}: ${what}` : what;
    });
    return { problem: problems.join("; ") };
  };
}
