import { expect, test } from "vitest";
import { pauseBeforeRetry } from "./retry-pause";

const limited = (responseHeaders = {}, responseBody = "") => ({
  isRetryable: true,
  statusCode: 429,
  responseHeaders,
  responseBody,
});

test("a rate limit is waited out for as long as the provider says", () => {
  expect(pauseBeforeRetry(limited({ "retry-after": "90" }), 1)).toBe(90_000);
  expect(pauseBeforeRetry(limited({ "retry-after": "1", "retry-after-ms": "250" }), 1)).toBe(250);
  expect(pauseBeforeRetry(limited({ "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" }), 1)).toBe(0);
  expect(pauseBeforeRetry(limited(), 3)).toBeGreaterThanOrEqual(2000);
});

test("what waiting cannot mend is given up", () => {
  expect([
    pauseBeforeRetry(limited({ "retry-after": "3600" }), 1),
    pauseBeforeRetry(limited({ "retry-after": "1" }), 10),
    pauseBeforeRetry(limited({}, '{"error":{"code":"insufficient_quota"}}'), 1),
    pauseBeforeRetry({ isRetryable: true, statusCode: 500 }, 3),
    pauseBeforeRetry({ isRetryable: false, statusCode: 401 }, 1),
  ]).toEqual(Array(5).fill(undefined));
});
