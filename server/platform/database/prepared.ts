import { Prisma } from "./generated/client";

/**
 * Planning a small query takes longer than running it, so Postgres is told to keep the plans that cannot depend on a
 * query's values. A list's can: the plan that suits an average thread takes seconds on the longest.
 */
const MARK = "/*prepared='yes'*/";

/** Ends a raw query that has one good plan, whatever its values. */
export const PREPARED = Prisma.raw(MARK);

const ON_ONE_ROW = new Set(["findUnique", "findUniqueOrThrow", "createOne", "updateOne", "upsertOne", "deleteOne"]);

/** Each connection keeps each plan, and every length of a list in a query makes another. */
const MAX_PREPARED = 300;

/** Marks the statements of Prisma's own operations that name one row by a key. */
export function markPrepared({ query }: { query: { action: string } }): { prepared?: string } {
  return ON_ONE_ROW.has(query.action) ? { prepared: "yes" } : {};
}

/** Names the marked statements. Postgres keeps nothing of those with the empty name. */
export function statementNamer(): (query: { sql: string }) => string {
  const names = new Map<string, string>();
  return ({ sql }) => {
    if (!sql.endsWith(MARK)) return "";
    if (!names.has(sql) && names.size < MAX_PREPARED) names.set(sql, `muster_${names.size}`);
    return names.get(sql) ?? "";
  };
}
