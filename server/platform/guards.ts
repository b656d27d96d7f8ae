import { RateLimiterMemory } from "rate-limiter-flexible";
import { AppError } from "./errors";

/** Runs `attempt`, and refuses to once too many under the same key have failed. */
export type Guard = <Result>(key: string, attempt: () => Promise<Result>) => Promise<Result>;

/** Counts one use under a key, and refuses once there have been too many. */
export type Quota = (key: string) => Promise<void>;

export interface Guards {
  signInByAddress: Guard;
  signInByAccount: Guard;
  setup: Guard;
  pairing: Guard;
  typing: Quota;
  agentPosts: Quota;
  hookCalls: Quota;
}

function guard(failures: number, minutes: number): Guard {
  const limiter = new RateLimiterMemory({ points: failures, duration: minutes * 60 });
  return async (key, attempt) => {
    // Counted before the attempt, so that a burst in parallel gets no extra tries.
    const used = await limiter.penalty(key);
    if (used.consumedPoints > failures) {
      const wait = Math.ceil(used.msBeforeNext / 60_000);
      throw new AppError("TOO_MANY_REQUESTS", `Too many failed attempts. Try again in ${wait} min.`);
    }
    const result = await attempt();
    await limiter.reward(key);
    return result;
  };
}

function quota(points: number, duration: number, refusal: string): Quota {
  const limiter = new RateLimiterMemory({ points, duration });
  return async (key) => {
    if ((await limiter.penalty(key)).consumedPoints > points) throw new AppError("TOO_MANY_REQUESTS", refusal);
  };
}

export function createGuards(): Guards {
  return {
    signInByAddress: guard(50, 15),
    signInByAccount: guard(10, 15),
    setup: guard(10, 10),
    pairing: guard(10, 10),
    typing: quota(60, 60, "Send at most 60 typing hints a minute."),
    hookCalls: quota(60, 60, "A webhook takes 60 calls a minute. Try again in a minute."),
    agentPosts: quota(30, 3600, "A run may post 30 messages an hour. Say the rest in your reply."),
  };
}
