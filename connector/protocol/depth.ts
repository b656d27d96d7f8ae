const MAX_JSON_DEPTH = 64;

export const TOO_DEEP = `The input is nested more than ${MAX_JSON_DEPTH} deep. Flatten it, or send it as text.`;

/** Whatever walks JSON by recursion, be it Zod or Postgres, overflows on a value that is nested deeply enough. */
export function isTooDeep(value: unknown, room = MAX_JSON_DEPTH): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  return room === 0 || Object.values(value).some((inner) => isTooDeep(inner, room - 1));
}
