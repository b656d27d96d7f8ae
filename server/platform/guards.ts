import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterRedis } from "rate-limiter-flexible";
import type { Config } from "./config";
import { AppError } from "./errors";
import type { Relay } from "./redis";

/** Runs `attempt`, and refuses to once too many under the same key have failed. */
export type Guard = <Result>(key: string, attempt: () => Promise<Result>) => Promise<Result>;

/** Counts one use under a key, and refuses once there have been too many. */
export type Quota = (key: string) => Promise<void>;

export interface Guards {
  signInByAddress: Guard;
  signInByAccount: Guard;
  setup: Guard;
  pairing: Guard;
  requests: Quota;
  typing: Quota;
  agentPosts: Quota;
  hookCalls: Quota;
}

function guard(limiter: RateLimiterAbstract): Guard {
  return async (key, attempt) => {
    // Counted before the attempt, so that a burst in parallel gets no extra tries.
    const used = await limiter.penalty(key);
    if (used.consumedPoints > limiter.points) {
      // What was never tried has not failed, so a burst of right answers locks nobody out.
      await limiter.reward(key);
      const wait = Math.ceil(used.msBeforeNext / 60_000);
      throw new AppError("TOO_MANY_REQUESTS", `Too many failed attempts. Try again in ${wait} min.`);
    }
    const result = await attempt();
    await limiter.reward(key);
    return result;
  };
}

function quota(limiter: RateLimiterAbstract, refusal: string): Quota {
  return async (key) => {
    if ((await limiter.penalty(key)).consumedPoints > limiter.points) throw new AppError("TOO_MANY_REQUESTS", refusal);
  };
}

/** With a relay all servers count together, and each for itself while Redis is away. */
export function createGuards({ requestsPerMinute }: Config, relay?: Relay): Guards {
  const limit = (name: keyof Guards, points: number, minutes: number): RateLimiterAbstract => {
    const options = { points, duration: minutes * 60 };
    const own = new RateLimiterMemory(options);
    if (!relay) return own;
    const keyPrefix = `${relay.prefix}:${name}`;
    return new RateLimiterRedis({ ...options, keyPrefix, storeClient: relay.commands, insuranceLimiter: own });
  };
  return {
    signInByAddress: guard(limit("signInByAddress", 50, 15)),
    signInByAccount: guard(limit("signInByAccount", 10, 15)),
    setup: guard(limit("setup", 10, 10)),
    pairing: guard(limit("pairing", 10, 10)),
    requests: quota(
      limit("requests", requestsPerMinute, 1),
      `The API takes ${requestsPerMinute.toLocaleString("en")} calls a minute from one caller. Try again in a minute.`,
    ),
    typing: quota(limit("typing", 60, 1), "Send at most 60 typing hints a minute."),
    agentPosts: quota(limit("agentPosts", 30, 60), "A run may post 30 messages an hour. Say the rest in your reply."),
    hookCalls: quota(limit("hookCalls", 60, 1), "A webhook takes 60 calls a minute. Try again in a minute."),
  };
}
