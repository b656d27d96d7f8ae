import { type Logger, pino } from "pino";

/**
 * An error's other fields may hold what it was about: Postgres quotes the row, Redis the password that it refused, and
 * an OAuth client the response. Prisma's messages quote a call's arguments on every line but the last.
 */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const lines = error.message.trim().split("\n");
  return {
    type: error.name,
    code: "code" in error ? String(error.code) : undefined,
    message: lines.at(-1),
    stack: error.stack
      ?.split("\n")
      .filter((line) => /^ {4}at /.test(line))
      .join("\n"),
    cause: error.cause === undefined ? undefined : describe(error.cause),
  };
}

/** One JSON object a line, on stdout. */
export function createLog(level: string): Logger {
  return pino({
    level,
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { err: describe },
  });
}
