import * as z from "zod";
import { line } from "./names";

/** From the strictest to the loosest. */
export const PRESETS = ["read-only", "ask", "edits", "auto"] as const;
export const Preset = z.enum(PRESETS);
export type Preset = z.infer<typeof Preset>;

export const PRESET_SUMMARIES: Record<Preset, string> = {
  "read-only": "Reads in the run's folder pass. Nothing is changed or run.",
  ask: "Reads in the run's folder pass. The rest asks.",
  edits: "Reads and file edits in the run's folder pass. The rest asks.",
  auto: "Everything passes but rules, protected files and writes outside the run's folder.",
};

export const RULE_TOOLS = ["read", "edit", "execute", "fetch", "other"] as const;

/** A rule only ever tightens a preset. */
export const Rule = z
  .strictObject({
    action: z.enum(["deny", "ask"]),
    /**
     * `command`: a program and some of its words, as in `git push`. `path`: reading or changing what a glob matches,
     * as in `secrets/**`. `write`: only changing it. `tool`: one of `RULE_TOOLS`.
     */
    on: z.enum(["command", "path", "write", "tool"]),
    pattern: line(300),
  })
  .overwrite((rule) => (rule.on === "tool" ? { ...rule, pattern: rule.pattern.toLowerCase() } : rule))
  .refine(({ on, pattern }) => on !== "tool" || RULE_TOOLS.some((tool) => tool === pattern), {
    path: ["pattern"],
    error: `must be one of ${RULE_TOOLS.join(", ")}`,
  });
export type Rule = z.infer<typeof Rule>;

export function describeRule({ action, on, pattern }: Rule): string {
  return `${action} ${on} ${pattern}`;
}

/** What one level sets: a device, an agent or a workspace. */
export const Rules = z.strictObject({
  /** For requests of the device's owner, and for anyone else's. */
  owner: Preset.optional(),
  others: Preset.optional(),
  rules: z.array(Rule).max(200).default([]),
});
export type Rules = z.infer<typeof Rules>;

export type Levels = Partial<Record<"device" | "agent" | "workspace", Partial<Rules>>>;

/** What one run is held to. */
export interface Terms {
  preset: Preset;
  rules: Rule[];
}

export function strictest(...presets: (Preset | undefined)[]): Preset | undefined {
  return PRESETS.find((preset) => presets.includes(preset));
}

/** For a request from a workspace. Only the machine's owner can loosen the default, so a workspace only tightens. */
export function combineLevels({ device, agent, workspace }: Levels, byOwner: boolean): Terms {
  const whose = byOwner ? "owner" : "others";
  const granted = strictest(device?.[whose], agent?.[whose]) ?? "ask";
  return {
    preset: strictest(granted, workspace?.[whose]) ?? granted,
    rules: [device, agent, workspace].flatMap((level) => level?.rules ?? []),
  };
}

/** Which of an agent's actions reach the policy. `unasked` names the others, for people. */
export const Enforcement = z.object({
  asks: z.enum(["everything", "most", "nothing"]),
  unasked: line(500).optional(),
  /** It is a command line that the owner wrote, and has no tools to decide on. */
  isOwnCommand: z.boolean().optional(),
});
export type Enforcement = z.infer<typeof Enforcement>;

/** A device adds to the terms: `tools: false` denies every tool, and `routing` every change outside AgentPlane. */
type Limits = Terms & { tools?: boolean; routing?: object };

/** Whether more is at stake than asking: there is something that no standing yes may allow. */
export function forbidsAnything({ preset, rules, tools, routing }: Limits): boolean {
  return preset === "read-only" || rules.length > 0 || tools === false || routing !== undefined;
}

/** Whether the limits mean anything only if the agent's calls reach the policy. */
export function dependsOnAsking(limits: Limits): boolean {
  return limits.preset !== "auto" || forbidsAnything(limits);
}

/** An owner who calls on their own command has given all that asking could get. What forbids still forbids. */
export function mustRefuse({ asks, isOwnCommand }: Enforcement, limits: Limits, isOwnersRequest: boolean): boolean {
  if (asks !== "nothing") return false;
  return isOwnCommand && isOwnersRequest ? forbidsAnything(limits) : dependsOnAsking(limits);
}

/** What a workspace learns of a device's level. Its rules may name paths, so they are only counted. */
export const DevicePolicy = z.object({
  owner: Preset.optional(),
  others: Preset.optional(),
  ruleCount: z.int().nonnegative(),
  /** By agent type. */
  enforcement: z.record(line(64), Enforcement),
});
export type DevicePolicy = z.infer<typeof DevicePolicy>;

/** A call that the policy settled with nobody asked. */
export const Ruling = z.object({
  callId: z.string(),
  action: z.enum(["allow", "deny"]),
  preset: Preset,
  reason: z.string(),
});
export type Ruling = z.infer<typeof Ruling>;
