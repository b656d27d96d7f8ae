import * as z from "zod";
import type { ToolCall } from "../protocol";
import type { Effect } from "./effects";

/** Changes may be made only by these programs, named exactly so. */
export interface Routing {
  programs: string[];
  /** Why anything else is denied, and what to do instead. */
  refusal: string;
}

const Justification = z.strictObject({ reason: z.string() });

/** Codex gives a reason when a command must leave its sandbox, as one that commits must. That is no other command. */
export function withoutJustification(call: ToolCall): ToolCall {
  if (call.kind !== "execute" || !call.input?.startsWith('{"reason":')) return call;
  return Justification.safeParse(JSON.parse(call.input)).success ? { ...call, input: undefined } : call;
}

/** Whether the effect may change something, and not through one of the programs. */
export function bypasses({ programs }: Routing, effect: Effect): boolean {
  if (effect.type !== "run") return !["list", "read", "fetch"].includes(effect.type);
  return !effect.onlyReads && (effect.assigns || !programs.includes(effect.words[0] ?? ""));
}
