import * as z from "zod";
import { describeIssues, RunOptions } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import { Home, RUN_VARIABLE } from "../../state/home";
import type { Placement, RunEnding, StreamEvent } from "./types";

export const Text = z.string("must be text").regex(/\S/, "must not be empty");

export const Id = z.string("must be an id").trim().toLowerCase().pipe(z.uuid("must be an id"));

export const CallOptions = RunOptions.extend({
  agent: Text.optional(),
  cwd: Text.optional(),
  thread: Id.optional(),
  key: Text.max(1000).optional(),
});

/** A run that a script asks for. */
export type Call = z.infer<typeof CallOptions> & Placement & { kind: "job" | "think"; prompt: string };

/** Where calls are carried out. Each function rejects with an error for people. */
export interface Venue {
  /** Returns the run's id. */
  start(call: Call): Promise<string>;
  ended(runId: string): Promise<RunEnding>;
  events(runId: string): AsyncIterable<StreamEvent>;
  /** Resolves when the run has ended: true if this cancelled it. */
  cancel(runId: string): Promise<boolean>;
}

/** Scripts in plain JavaScript can pass anything. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ConnectorError("usage", `${describeIssues(parsed.error)}.`);
}

const venues = new Map<string, Promise<Venue>>();

/** One that could not be opened is tried again by the next call. */
function once(key: string, open: () => Promise<Venue>): Promise<Venue> {
  const opened =
    venues.get(key) ??
    open().catch((error: unknown) => {
      venues.delete(key);
      throw error;
    });
  venues.set(key, opened);
  return opened;
}

/** A workspace where there is a token for one. A run's children stay on its device, under its policy and its depth. */
export async function venue(placement: Placement): Promise<Venue> {
  const [url, token] = [process.env.MUSTER_URL?.trim(), process.env.MUSTER_TOKEN?.trim()];
  if (token && !(placement.token ?? process.env[RUN_VARIABLE])) {
    if (!url) throw new ConnectorError("usage", "MUSTER_TOKEN is set, so MUSTER_URL must say where its workspace is.");
    return once(`${url} ${token}`, async () => (await import("./workspace")).WorkspaceVenue.open(url, token));
  }
  const home = new Home();
  return once(home.root, async () => new (await import("./device")).DeviceVenue(home));
}
