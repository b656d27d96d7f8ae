import type { ToolCall } from "../protocol";
import { decide, type Verdict } from "./decide";
import type { Effect } from "./effects";
import { Files } from "./files";
import type { Policy } from "./policy";
import { bypasses, withoutJustification } from "./routing";
import { scriptEffects } from "./shell/script";

function executeEffects({ command, cwd = ".", input }: ToolCall, files: Files): Effect[] {
  const start = files.within(cwd);
  if (command === undefined) return [{ type: "run", words: [null], cwd: null, assigns: false, onlyReads: false }];
  // Further input can set variables or ask for more rights, and Windows has shells of another grammar.
  const isPlain = input === undefined && process.platform !== "win32";
  try {
    return [...scriptEffects(command, start), ...(isPlain ? [] : [{ type: "logic" as const }])];
  } catch {
    return [{ type: "unparsed", why: "The command is too intricate to be parsed." }];
  }
}

function effectsOf(call: ToolCall, files: Files): Effect[] {
  const paths = call.paths.length > 0 ? call.paths : [null];
  const scope = { hidden: true, ignored: false, globs: call.scope?.globs ?? [] };
  switch (call.kind) {
    case "workspace":
    case "internal":
      return [];
    case "read":
      return paths.map((path) => files.read(path));
    case "search":
      return paths.flatMap((path) => (call.scope?.namesOnly ? files.list(path) : files.search(path, scope)));
    case "edit":
      return paths.flatMap((path) => files.remove(path));
    case "execute":
      return executeEffects(call, files);
    case "fetch":
    case "other":
      return [{ type: call.kind }];
  }
}

/** Whether the call may change something other than through the programs that the policy routes changes to. */
export function isOffRoute(call: ToolCall, policy: Policy, cwd = policy.root): boolean {
  const { routing } = policy;
  if (!routing) return false;
  return effectsOf(withoutJustification(call), new Files(policy, cwd)).some((effect) => bypasses(routing, effect));
}

/** Decides a call, live or recorded, of a run that works in `cwd`. It looks at the disk, so that `decide` need not. */
export function judge(call: ToolCall, policy: Policy, cwd = policy.root): Verdict {
  const verdict = decide(effectsOf(call, new Files(policy, cwd)), policy);
  // Routing only tightens. What is denied anyway keeps its reason, since the route would not lead there either.
  if (!policy.routing || verdict.action === "deny" || !isOffRoute(call, policy, cwd)) return verdict;
  return { action: "deny", reason: policy.routing.refusal, asked: [], routine: false };
}
