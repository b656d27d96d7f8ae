import { Signal } from "../signal";
import type { Typing } from "./connection";

/** How often someone who keeps typing says so. */
export const TYPING_EVERY_MS = 3000;
const SHOWN_MS = 5000;

export const typists = new Signal<readonly Typing[]>([]);

function forget(which: (typing: Typing) => boolean): void {
  if (typists.get().some(which)) typists.set(typists.get().filter((typing) => !which(typing)));
}

export function noteTypist(typing: Typing): void {
  typists.set([...typists.get(), typing]);
  setTimeout(() => forget((other) => other === typing), SHOWN_MS);
}

/** For when a message arrives. Whoever is still typing soon says so again. */
export function forgetTypists(threadId: string): void {
  forget((typing) => typing.threadId === threadId);
}
