import { createPatch, OMIT_HEADERS } from "diff";
import type { FileEdit, RunEventOf } from "../protocol";
import { colors, exact } from "./terminal-text";

/** Finding the shortest diff of unlike texts takes quadratic time. */
const MAX_EDIT_LENGTH = 1000;

function changeIn({ path, oldText, newText }: FileEdit): string {
  const options = { headerOptions: OMIT_HEADERS, maxEditLength: MAX_EDIT_LENGTH };
  const patch = createPatch(path, oldText ?? "", newText, "", "", options);
  return patch?.replace(/^\\ No newline at end of file\n/gm, "").replace(/\n$/, "") ?? `Its new text:\n${newText}`;
}

/** All that a person must see before they answer. */
export function describeApproval({ call, cwd, reason, offer }: RunEventOf<"approval">): string {
  const otherPaths = call.paths.filter((path) => !call.edits?.some((edit) => edit.path === path));
  const edits = (call.edits ?? []).flatMap((edit) => [edit.path, changeIn(edit)]);
  const parts = [call.command ?? call.title, call.input ?? [], otherPaths, edits, `In ${call.cwd ?? cwd}. ${reason}`];
  const always = offer ? `Always in ${offer.project} covers ${offer.covers}.` : [];
  // With a bar before every line, none can pass for the prompt.
  const lines = [...parts, always].flat().flatMap((part) => part.split("\n"));
  return [colors.yellow("Approval needed"), ...lines.map((line) => `${colors.dim("│")} ${exact(line)}`)].join("\n");
}
