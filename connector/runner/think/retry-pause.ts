import { setTimeout as sleep } from "node:timers/promises";
import type { Turn } from "../../drivers/session";

const MAX_FAILURES = { told: 10, rateLimited: 6, other: 3 };
const FIRST_PAUSE_MS = 500;
/** A limit that lasts longer is a quota, which the script had better hear of. */
const LONGEST_PAUSE_MS = 5 * 60_000;

interface FailedRequest {
  isRetryable: boolean;
  statusCode?: number;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
}

/** `Retry-After` is in seconds or a date. OpenAI also sends a finer one. */
function pauseAskedFor(headers: Record<string, string>): number | undefined {
  const after = headers["retry-after"] ?? "";
  const readings = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return readings.find((reading) => !Number.isNaN(reading));
}

/** How long to wait after `failures` failed requests in a row. Undefined when it is time to give up. */
export function pauseBeforeRetry(request: FailedRequest, failures: number): number | undefined {
  const { isRetryable, statusCode, responseHeaders = {}, responseBody = "" } = request;
  // OpenAI reports an empty account as a 429 too.
  if (!isRetryable || responseBody.includes("insufficient_quota")) return undefined;
  const asked = pauseAskedFor(responseHeaders);
  if (asked !== undefined) {
    return failures < MAX_FAILURES.told && asked <= LONGEST_PAUSE_MS ? Math.max(0, asked) : undefined;
  }
  if (failures >= (statusCode === 429 ? MAX_FAILURES.rateLimited : MAX_FAILURES.other)) return undefined;
  // The spread keeps calls that failed together from coming back together.
  return FIRST_PAUSE_MS * 2 ** (failures - 1) * (1 + Math.random() / 4);
}

export async function waitToRetry(turn: Turn, cause: string, pauseMs: number): Promise<void> {
  turn.emit({
    type: "notice",
    level: "warning",
    text: `${cause} Trying again in ${Math.round(pauseMs / 100) / 10} s.`,
  });
  await sleep(pauseMs, undefined, { signal: turn.signal });
}
