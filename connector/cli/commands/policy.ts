import { routingOf } from "../../agentplane/plane";
import { reloadDaemon } from "../../daemon/launch";
import { judge } from "../../policy/judge";
import { describeRule, PRESET_SUMMARIES, PRESETS, Rule, Rules, type ToolCall } from "../../protocol";
import { planeIn } from "../../runner/agentplane";
import { policyFor } from "../../runner/terms";
import { configFile } from "../../state/config";
import { ConnectorError, validated } from "../../state/errors";
import { realFolder } from "../../state/folders";
import { parsePreset } from "../arguments";
import type { Handler, Invocation } from "../invocation";
import { hint, mark, table } from "../terminal";

export function show({ home, terminal }: Invocation): void {
  const { policy } = configFile(home).read();
  const row = (title: string, whose: "owner" | "others", fallback: string): string[] => {
    const preset = policy[whose];
    return [title, preset ?? "none", preset ? PRESET_SUMMARIES[preset] : fallback];
  };
  const presets = [
    row("Yours", "owner", "Jobs are auto. In a workspace, the agent's page decides, or else ask."),
    row("Anyone else's", "others", "The agent's page decides, or else ask."),
  ];
  const rules = policy.rules.map(({ action, on, pattern }) => [action, on, pattern]);
  terminal.result(policy, [
    table(["Requests", "Preset", ""], presets),
    "",
    rules.length > 0
      ? table(["Rule", "On", "Pattern"], rules)
      : `No rules. To add one: ${hint('policy deny command "git push"')}`,
  ]);
}

async function change(invocation: Invocation, next: (policy: Rules) => Rules): Promise<void> {
  await configFile(invocation.home).update((config) => {
    config.policy = validated(Rules, next(config.policy));
  });
  await reloadDaemon(invocation.home);
  invocation.terminal.say(`${mark.good} Saved. Runs that start from now on follow it.\n`);
  show(invocation);
}

export type PresetFlags = Partial<Record<"owner" | "others", string>>;

export function chosenPresets(options: PresetFlags): Pick<Rules, "owner" | "others"> {
  const chosen = (["owner", "others"] as const).flatMap((whose) => {
    const typed = options[whose]?.trim().toLowerCase();
    return typed === undefined
      ? []
      : [[whose, typed === "none" ? undefined : parsePreset(`--${whose}`, typed)] as const];
  });
  return Object.fromEntries(chosen);
}

export async function set(invocation: Invocation<PresetFlags>): Promise<void> {
  const chosen = chosenPresets(invocation.options);
  if (Object.keys(chosen).length === 0) {
    throw new ConnectorError("usage", "Give --owner PRESET, --others PRESET or both.");
  }
  await change(invocation, (policy) => ({ ...policy, ...chosen }));
}

function ruleFrom(action: Rule["action"], [on = "", pattern]: string[]): Rule {
  return validated(Rule, { action, on: on.trim().toLowerCase(), pattern });
}

const without = (rules: Rule[], { on, pattern }: Rule): Rule[] =>
  rules.filter((other) => other.on !== on || other.pattern !== pattern);

export function withRule(policy: Rules, action: Rule["action"], words: string[]): Rules {
  const rule = ruleFrom(action, words);
  return { ...policy, rules: [...without(policy.rules, rule), rule] };
}

export function withoutRule(policy: Rules, words: string[]): Rules {
  const rule = ruleFrom("deny", words);
  const rules = without(policy.rules, rule);
  if (rules.length < policy.rules.length) return { ...policy, rules };
  const known = policy.rules.map(describeRule).join("; ") || "none";
  throw new ConnectorError("not_found", `No rule is on ${rule.on} ${rule.pattern}. The rules are: ${known}`);
}

export function adding(action: Rule["action"]): Handler<object> {
  return (invocation) => change(invocation, (policy) => withRule(policy, action, invocation.args));
}

export function remove(invocation: Invocation): Promise<void> {
  return change(invocation, (policy) => withoutRule(policy, invocation.args));
}

export function explain({
  home,
  terminal,
  args: [command],
  options,
}: Invocation<Partial<Record<"read" | "write" | "cwd", string>>>): void {
  const { read, write, cwd = "." } = options;
  const path = read ?? write;
  if ([command, read, write].filter(Boolean).length !== 1) {
    throw new ConnectorError("usage", "Give one of a command in quotes, --read PATH and --write PATH.");
  }
  const access = read ? "read" : "edit";
  const kind = path ? access : "execute";
  const call: ToolCall = { id: "", title: "", kind, command, paths: path ? [path] : [] };
  const config = configFile(home).read();
  const routing = routingOf(planeIn(config, realFolder(cwd)));
  const verdicts = PRESETS.map((preset) => {
    const policy = policyFor(home, config, { ...config.policy, preset }, realFolder(cwd));
    const { action, reason } = judge(call, { ...policy, routing });
    return { preset, action, message: reason };
  });
  const rows = verdicts.map(({ preset, action, message }) => [preset, action, message]);
  terminal.result(verdicts, table(["Preset", "Decision", "Why"], rows));
}
