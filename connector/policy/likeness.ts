import { dirname, relative, sep } from "node:path";
import * as z from "zod";
import type { ToolCall } from "../protocol";
import { isWithin, locate } from "./paths";
import { holdsSecrets } from "./sensitive";

/** Two calls are alike when their keys are equal. `covers` tells people which calls have this key. */
export interface Likeness {
  key: string;
  covers: string;
}

/** Keys hold paths relative to `root`, so that they fit every worktree of a project. */
interface Place {
  cwd: string;
  root: string;
}

/** Commands whose operands only choose what is tested, checked or staged. */
const TAKES_TARGETS = new RegExp(
  `^(${[
    "(npm|pnpm|yarn|bun) (run )?(test|lint)",
    "(npx )?(vitest run|jest|playwright test|eslint|tsc)",
    "(python3? -m |uv run )?(pytest|mypy|ruff check)",
    "go (test|vet)",
    "cargo (test|check|clippy)",
    "git add",
  ].join("|")})(?= |$)`,
);
const PLAIN_WORDS = /^[\w./:=, -]+$/;
const TARGET = /^[\w.][\w./:-]*$/;

/** Strict, since a method or a body would make it more than fetching a page. */
const PageRequest = z.strictObject({
  url: z.url({ protocol: /^https?$/ }),
  prompt: z.string().optional(),
  format: z.string().optional(),
});

function folderName(folder: string): string {
  return folder === "" || folder === "." ? "the top folder" : `“${folder}”`;
}

function isOrdinary(path: string | null, root: string): path is string {
  return path !== null && isWithin(root, path) && !holdsSecrets(path);
}

/** The command without the targets at its end, if it takes any. The word after an option may be its value, and stays. */
function stemOf(command: string, { cwd, root }: Place): string | undefined {
  const program = PLAIN_WORDS.test(command) && TAKES_TARGETS.exec(command)?.[0];
  if (!program) return undefined;
  const words = command.slice(program.length).split(" ").filter(Boolean);
  const lastKept = words.findLastIndex(
    (word, index) =>
      !TARGET.test(word) || /^-(?!-$)/.test(words[index - 1] ?? "") || !isOrdinary(locate(cwd, word), root),
  );
  return [program, ...words.slice(0, lastKept + 1)].join(" ");
}

function ofCommand({ command = "", input, paths, ...call }: ToolCall, { root, ...place }: Place): Likeness | undefined {
  const cwd = locate(place.cwd, call.cwd ?? ".");
  if (command.trim() === "" || cwd === null) return undefined;
  const folder = relative(root, cwd);
  const stem = stemOf(command, { cwd, root });
  const where = `in ${folderName(folder)}${input ? ", with the same tool settings" : ""}`;
  return {
    key: JSON.stringify([stem ? "stem" : "command", stem ?? command, folder, input, paths]),
    covers: stem
      ? `“${stem}” ${where}, alone or followed by names and paths within the project`
      : `exactly “${command}” ${where}`,
  };
}

function ofEdit(call: ToolCall, { cwd, root }: Place): Likeness | undefined {
  const paths = call.paths.map((path) => locate(cwd, path));
  if (!paths.every((path) => isOrdinary(path, root))) return undefined;
  const files = paths.map((path) => relative(root, path));
  // Hidden files configure tools and CI, and so are never "more of the same".
  if (files.some((file) => file === "" || file.split(sep).some((name) => name.startsWith(".")))) return undefined;
  const [folder, second] = new Set(files.map((file) => dirname(file)));
  if (folder === undefined || second !== undefined) return undefined;
  return {
    key: JSON.stringify(["edit", folder]),
    covers: `changes to files directly in ${folderName(folder)}, except hidden files and key files`,
  };
}

function ofFetch({ input }: ToolCall): Likeness | undefined {
  const url = PageRequest.safeParse(JSON.parse(input ?? "null")).data?.url;
  if (!url) return undefined;
  const { origin } = new URL(url);
  return { key: JSON.stringify(["fetch", origin]), covers: `fetching any address at ${origin}` };
}

/** What counts as the like of a call. Undefined where no narrow answer exists, so that the call is asked each time. */
export function likenessOf(call: ToolCall, place: Place): Likeness | undefined {
  if (call.kind === "execute") return ofCommand(call, place);
  if (call.kind === "edit") return ofEdit(call, place);
  return call.kind === "fetch" ? ofFetch(call) : undefined;
}
