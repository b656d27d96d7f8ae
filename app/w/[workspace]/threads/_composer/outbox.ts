import { useMemo } from "react";
import { client, queryClient } from "../../../../_lib/api";
import { explain } from "../../../../_lib/errors";
import { timelineKey } from "../../../../_lib/live/timeline";
import { readStored, store, useStored } from "../../../../_lib/stored";

export interface Unsent {
  id: string;
  text: string;
  sentAt: number;
  /** Why it was not sent; empty while it is on its way. */
  failure: string;
}

export interface Outbox {
  unsent: Unsent[];
  /** Sending one id again is harmless. */
  send(id: string, text: string): void;
  discard(id: string): void;
}

function isUnsent(value: unknown): value is Unsent {
  return value instanceof Object && ["id", "text", "sentAt", "failure"].every((field) => field in value);
}

function parse(json: string): Unsent[] {
  const value: unknown = JSON.parse(json || "[]");
  return Array.isArray(value) ? value.filter(isUnsent) : [];
}

/** Messages go one at a time, so that they arrive in the order in which they were written. */
let queue = Promise.resolve();

/** A thread's messages that the server has not confirmed. They survive a reload. */
export function useOutbox(userId: string, threadId: string): Outbox {
  const key = `muster:outbox:${userId}:${threadId}`;
  const json = useStored(key);

  return useMemo(() => {
    function put(id: string, message?: Unsent): void {
      const others = parse(readStored(key)).filter((other) => other.id !== id);
      const all = message ? [...others, message].sort((a, b) => a.sentAt - b.sentAt) : others;
      store(key, all.length > 0 ? JSON.stringify(all) : "");
    }

    function send(id: string, text: string): void {
      const message = { id, text, sentAt: Date.now(), failure: "" };
      put(id, message);
      queue = queue
        .then(() => client.messages.post.mutate({ id, threadId, text }))
        .then(() => queryClient.refetchQueries({ queryKey: timelineKey(threadId) }))
        .then(
          () => put(id),
          (error: unknown) => put(id, { ...message, failure: explain(error) }),
        );
    }

    return { unsent: parse(json), send, discard: (id) => put(id) };
  }, [key, json, threadId]);
}
