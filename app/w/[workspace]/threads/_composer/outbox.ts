import type { SharedFile } from "@muster/connector/protocol";
import { useMemo } from "react";
import { client, queryClient, type Message } from "../../../../_lib/api";
import { explain } from "../../../../_lib/errors";
import { timelineKey } from "../../../../_lib/live/timeline";
import { readStored, store, useStored } from "../../../../_lib/stored";

export interface Draft {
  id: string;
  text: string;
  files?: SharedFile[];
  replyTo?: NonNullable<Message["replyTo"]> & { id: string };
  interrupt?: boolean;
}

export interface Unsent extends Draft {
  sentAt: number;
  /** Why it was not sent; empty while it is on its way. */
  failure: string;
}

export interface Outbox {
  unsent: Unsent[];
  /** Sending one id again is harmless. */
  send(draft: Draft): void;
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

    function send(draft: Draft): void {
      const { id, text, files, replyTo, interrupt } = draft;
      const post = { id, threadId, text, interrupt, fileIds: files?.map((file) => file.id), replyToId: replyTo?.id };
      const message = { ...draft, sentAt: Date.now(), failure: "" };
      put(id, message);
      queue = queue
        .then(() => client.messages.post.mutate(post))
        .then(() => queryClient.refetchQueries({ queryKey: timelineKey(threadId) }))
        .then(
          () => put(id),
          (error: unknown) => put(id, { ...message, failure: explain(error) }),
        );
    }

    return { unsent: parse(json), send, discard: (id) => put(id) };
  }, [key, json, threadId]);
}
