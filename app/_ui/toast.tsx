import { CircleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { explain } from "../_lib/errors";
import { Signal } from "../_lib/signal";
import { useSignal } from "../_lib/use-signal";
import { IconButton } from "./button";

const SHOWN_MS = 10_000;
const current = new Signal("");
let timer: ReturnType<typeof setTimeout> | undefined;

/** For an action that has no form to show its error in. */
export function toastError(error: unknown): void {
  current.set(explain(error));
  clearTimeout(timer);
  timer = setTimeout(() => current.set(""), SHOWN_MS);
}

export function Toast(): ReactNode {
  const text = useSignal(current);
  if (!text) return null;
  return (
    <div
      role="alert"
      className="fixed inset-x-3 top-14 z-50 mx-auto flex w-fit max-w-md animate-appear items-center gap-2.5 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-float"
    >
      <CircleAlert className="text-bad" />
      <p className="min-w-0 wrap-anywhere">{text}</p>
      <IconButton icon={X} label="Dismiss" onClick={() => current.set("")} />
    </div>
  );
}
