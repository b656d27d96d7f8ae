import { exact } from "../../jobs/terminal-text";
import type { Rehearsal, Rules } from "../../protocol";
import type { StartRecord } from "../../runner/journal/journal";
import { type AllLevels, rehearse as replay } from "../../runner/rehearsal";
import { configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import type { Invocation } from "../invocation";
import { table } from "../terminal";
import { chosenPresets, type PresetFlags, withoutRule, withRule } from "./policy";

/** The words are those that would save the change, as in `deny command "git push"`. */
function draftFrom(saved: Rules, { args, options }: Invocation<PresetFlags>): Rules {
  const policy = { ...saved, ...chosenPresets(options) };
  const [verb, ...rule] = args;
  const change = verb?.toLowerCase();
  if (change === undefined || (change === "set" && rule.length === 0)) return policy;
  if (change === "deny" || change === "ask") return withRule(policy, change, rule);
  if (change === "remove") return withoutRule(policy, rule);
  throw new ConnectorError("usage", 'Name the change as you would save it, as in: deny command "git push"');
}

function describe({ runs, now, draft, changed, changes }: Rehearsal): string[] {
  const calls = now.allow + now.ask + now.deny;
  if (calls === 0) return ["There are no tool calls from the past week to replay."];
  const counts = (["allow", "ask", "deny"] as const).map((action) => [action, `${now[action]}`, `${draft[action]}`]);
  const unlisted = changes.reduce((rest, { times }) => rest - times, changed);
  return [
    `The past week. Runs: ${runs}. Tool calls: ${calls}. Decided otherwise: ${changed}.\n`,
    table(["Decision", "Now", "Draft"], counts),
    ...changes.map(({ runId, call, from, to, reason, times }) =>
      exact(`\n${from} → ${to}  ${call.replaceAll("\n", " ⏎ ")}\n  ${times} × · run ${runId.slice(0, 8)} · ${reason}`),
    ),
    ...(unlisted > 0 ? [`\nOlder calls, not listed: ${unlisted}.`] : []),
    "\nNothing was saved.",
  ];
}

export async function rehearse(invocation: Invocation<PresetFlags>): Promise<void> {
  const { home, terminal } = invocation;
  const config = configFile(home).read();
  const draft = draftFrom(config.policy, invocation);
  const under = (device: Rules, { basis }: StartRecord): AllLevels => ({ ...basis?.levels, device });
  const result = await replay(home, config, {
    levelsFor: (_start, origin) => ({ now: under(config.policy, origin), draft: under(draft, origin) }),
  });
  terminal.result(result, describe(result));
}
