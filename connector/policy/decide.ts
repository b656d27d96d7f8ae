import { relative, sep } from "node:path";
import { describeRule } from "../protocol";
import { type Effect, type FileEffect, namesOf } from "./effects";
import { isWithin } from "./paths";
import type { Policy } from "./policy";
import { matches } from "./rules";
import { holdsSecrets, protection, runsLater } from "./sensitive";

export interface Verdict {
  action: "allow" | "ask" | "deny";
  reason: string;
  /** For `ask`: each effect that needs a person's word. */
  asked: Effect[];
  /**
   * For `ask`: only the preset asks, and for nothing but programs, the network and edits within the root. Never so for
   * an ask rule, a key file, a path outside the roots or what cannot be parsed.
   */
  routine: boolean;
}

type Finding = Pick<Verdict, "action" | "reason"> & { routine?: boolean };

const allow = (reason: string): Finding => ({ action: "allow", reason });
const ask = (reason: string, routine = false): Finding => ({ action: "ask", reason, routine });
const deny = (reason: string): Finding => ({ action: "deny", reason });

const READS = allow("It only reads.");
const READ_ONLY = "This run is read-only.";

function isAmong(folders: string[], path: string): boolean {
  return folders.some((folder) => isWithin(folder, path));
}

function rootsOf({ root, safety, agentFiles }: Policy): string[] {
  return safety === false ? [root, ...agentFiles.settings] : [root];
}

function keyFile(effect: FileEffect, { root }: Policy): Finding | undefined {
  const name = effect.type === "list" ? undefined : namesOf(effect).find(holdsSecrets);
  return name ? ask(`${relative(root, name)} may hold keys.`) : undefined;
}

function reading(effect: FileEffect, policy: Policy): Finding {
  const { path } = effect;
  if (policy.preset === "auto") return READS;
  if (path === null) return ask("Muster cannot tell all that it reads.");
  if (!isAmong([...rootsOf(policy), ...policy.readable], path)) return ask("It reads outside the run's folder.");
  return keyFile(effect, policy) ?? READS;
}

function writing(effect: FileEffect, policy: Policy): Finding {
  const { path } = effect;
  const { preset, root, temporary } = policy;
  if (preset === "read-only") return deny(`It changes files. ${READ_ONLY}`);
  if (path === null) return ask("Muster cannot tell which files it changes. Name them in full.");
  const isInside = isAmong(rootsOf(policy), path);
  if (preset === "auto") {
    if (isInside || isAmong(temporary, path)) return allow("It changes files in the run's folders.");
    return deny(`This run may write only in ${root} and the temporary folder.`);
  }
  if (!isInside) return ask("It changes files outside the run's folder.");
  if (namesOf(effect).some((name) => isWithin(root, name) && runsLater(sep + relative(root, name)))) {
    return ask("It changes settings that can run commands later.");
  }
  // Many disks ignore letter case.
  if (policy.scripts?.some((script) => isWithin(path.toLowerCase(), script.toLowerCase()))) {
    return ask("It changes a registered workflow, whose code runs later with nobody asked.");
  }
  return (
    keyFile(effect, policy) ??
    (preset === "edits" ? allow("It changes files in the run's folder.") : ask("It changes files.", true))
  );
}

function byPreset(effect: Effect, policy: Policy): Finding {
  const { preset } = policy;
  const beyondReading = (reason: string, routine: boolean): Finding => {
    if (preset === "read-only") return deny(`${reason} ${READ_ONLY}`);
    return preset === "auto" ? allow(reason) : ask(reason, routine);
  };
  switch (effect.type) {
    case "list":
    case "read":
    case "write": {
      const access = { writes: effect.type === "write", deep: effect.type !== "list" && effect.deep === true };
      const closed = namesOf(effect)
        .map((name) => protection(name, access, policy))
        .find(Boolean);
      if (closed) return deny(closed);
      return access.writes ? writing(effect, policy) : reading(effect, policy);
    }
    case "run": {
      if (effect.onlyReads) return READS;
      const isInside = effect.cwd !== null && isWithin(policy.root, effect.cwd);
      return beyondReading(isInside ? "It runs a command." : "It may run a command in another folder.", isInside);
    }
    case "logic":
      return beyondReading("It runs a command that is more than it plainly says.", false);
    case "fetch":
      return preset === "auto" ? allow("It uses the network.") : ask("It uses the network.", true);
    case "other":
      return beyondReading("Muster cannot tell what this tool does.", false);
    case "unparsed":
      return preset === "read-only" ? deny(`${effect.why} ${READ_ONLY}`) : ask(effect.why);
  }
}

function byRules(effect: Effect, policy: Policy): Finding[] {
  return policy.rules.flatMap((rule) => {
    const match = matches(rule, effect, policy);
    if (match === "maybe") return ask(`It may fall under the rule "${describeRule(rule)}".`);
    return match === "yes" ? { action: rule.action, reason: `It falls under the rule "${describeRule(rule)}".` } : [];
  });
}

/** The one decision. It is pure: the strictest finding about any effect of a call wins. */
export function decide(effects: Effect[], policy: Policy): Verdict {
  if (policy.tools === false) return { action: "deny", reason: "This run has no tools.", asked: [], routine: false };
  const findings = effects.flatMap((effect) =>
    [byPreset(effect, policy), ...byRules(effect, policy)].map((finding) => ({ ...finding, effect })),
  );
  const denial = findings.find(({ action }) => action === "deny");
  const asks = denial ? [] : findings.filter(({ action }) => action === "ask");
  const unusual = asks.find(({ routine }) => !routine);
  // The finding that is told: the strictest, and of equals the one that says most.
  const { action, reason } =
    denial ??
    unusual ??
    asks[0] ??
    findings.find((finding) => finding.reason !== READS.reason) ??
    (effects.length > 0 ? READS : allow("It touches nothing on the device."));
  return {
    action,
    reason,
    asked: [...new Set(asks.map(({ effect }) => effect))],
    routine: asks.length > 0 && !unusual,
  };
}
