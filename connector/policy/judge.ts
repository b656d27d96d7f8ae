import type { ToolCall } from "../protocol";
import { decide, type Verdict } from "./decide";
import type { Effect } from "./effects";
import { Files } from "./files";
import type { Policy } from "./policy";
import { scriptEffects } from "./shell/script";

function commandEffects({ command, cwd = ".", input }: ToolCall, files: Files): Effect[] {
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
      return paths.flatMap((path) => files.write(path, true));
    case "execute":
      return commandEffects(call, files);
    case "fetch":
    case "other":
      return [{ type: call.kind }];
  }
}

/** Decides a call, live or recorded, of a run that works in `cwd`. It looks at the disk, so that `decide` need not. */
export function judge(call: ToolCall, policy: Policy, cwd = policy.root): Verdict {
  return decide(effectsOf(call, new Files(policy, cwd)), policy);
}
