import {
  combineLevels,
  DevicePolicy,
  type Enforcement,
  type Levels,
  mustRefuse,
  type Preset,
  type Rules,
} from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { found } from "../../platform/errors";
import { workspacesOf } from "../workspaces/access";
import { storedRules } from "./stored";

export interface EffectivePreset {
  preset: Preset;
  /** The level that sets it. Where several do, the one nearest the machine. */
  level: keyof Levels | "default";
  /** The program cannot be held to these terms, so such a request fails. */
  refused: boolean;
}

export interface AgentPolicy {
  /** The agent's own level. */
  policy: Rules;
  owner: EffectivePreset;
  others: EffectivePreset;
  ruleCounts: Record<keyof Levels, number>;
  /** Null until its device has told. */
  enforcement: Enforcement | null;
  approvers: { id: string; name: string }[];
}

export async function getAgentPolicy({ db, actor }: Context, agentId: string): Promise<AgentPolicy> {
  const row = await db.agent.findFirst({
    where: { id: agentId, activeName: { not: null }, workspace: workspacesOf(actor) },
    select: {
      type: true,
      rules: true,
      device: { select: { policy: true } },
      workspace: { select: { rules: true } },
      approvers: { select: { user: { select: { id: true, name: true } } }, orderBy: { user: { name: "asc" } } },
    },
  });
  const { type, rules, approvers, ...above } = found(row, "agent");
  const device = DevicePolicy.nullable().parse(above.device.policy) ?? undefined;
  const levels = { device, agent: storedRules(rules), workspace: storedRules(above.workspace.rules) };
  const enforcement = device?.enforcement[type] ?? null;
  const ruleCounts = {
    device: device?.ruleCount ?? 0,
    agent: levels.agent.rules.length,
    workspace: levels.workspace.rules.length,
  };

  function effective(whose: "owner" | "others"): EffectivePreset {
    const terms = combineLevels(levels, whose === "owner");
    const level = (["device", "agent", "workspace"] as const).find((name) => levels[name]?.[whose] === terms.preset);
    const refused =
      enforcement?.asks === "nothing" && (mustRefuse(enforcement, terms, whose === "owner") || ruleCounts.device > 0);
    return { preset: terms.preset, level: level ?? "default", refused };
  }

  return {
    policy: levels.agent,
    owner: effective("owner"),
    others: effective("others"),
    ruleCounts,
    enforcement,
    approvers: approvers.map(({ user }) => user),
  };
}
