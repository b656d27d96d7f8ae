import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import * as z from "zod";
import { homeIn } from "../platform/paths";
import type { FileEdit, ToolCall } from "../protocol";
import { type Origin, showableText } from "./paths";
import type { Launch } from "./session";

export interface Site extends Origin {
  root: string;
}

export function siteOf({ cwd, program }: Launch): Site {
  return { root: cwd, cwd, home: homeIn(program.env) };
}

/** What one tool's input says about the call. `input: undefined` means that the other fields say it all. */
export type Reading = Pick<ToolCall, "kind"> & Partial<ToolCall>;
export type Reader = (input: unknown, site: Site) => Reading | undefined;

/** Input that does not fit its schema is not read at all, and so becomes `other`. */
export function reader<Input>(schema: z.ZodType<Input>, read: (input: Input, site: Site) => Reading): Reader {
  return (input, site) => {
    const parsed = schema.safeParse(input);
    return parsed.success ? read(parsed.data, site) : undefined;
  };
}

export function onFile(kind: ToolCall["kind"], verb: string, path: string, { root }: Site): Reading {
  return { kind, title: `${verb} ${path.startsWith(root + sep) ? relative(root, path) : path}`, paths: [path] };
}

export function writing(path: string, newText: string, site: Site): Reading {
  const file = resolve(site.cwd, path);
  const oldText = existsSync(file) ? showableText(file, site.root) : null;
  if (oldText === undefined) return onFile("edit", "Overwrite", path, site);
  return { ...onFile("edit", "Write", path, site), edits: [{ path, oldText, newText }], input: undefined };
}

export function editing(path: string, changes: Omit<FileEdit, "path">[], site: Site): Reading {
  const edits = changes.map(({ oldText, newText }) => ({ path, oldText, newText }));
  return { ...onFile("edit", "Edit", path, site), edits, input: undefined };
}

/** The files of a patch in the format of OpenAI's `apply_patch` tool. */
export function patchedFiles(patch: string): string[] {
  const headers = patch.matchAll(/^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/gm);
  return [...headers].map(([, path = ""]) => path.trim());
}

export function patching(paths: string[]): Reading {
  return { kind: "edit", title: `Patch ${paths.join(", ")}`, paths };
}

const ShellInput = z.looseObject({ command: z.string(), workdir: z.string().optional() });

/** The input is kept where it says more than where to run and how long to wait. */
export const shellCommand = reader(ShellInput, ({ command, workdir, ...rest }, { root }) => ({
  kind: "execute",
  title: command,
  command,
  ...(workdir && workdir !== root && { cwd: workdir }),
  ...(Object.keys(rest).every((key) => /^(description$|timeout)/.test(key)) && { input: undefined }),
}));

export const NAMES_ONLY = { scope: { namesOnly: true } };

/** Agents pass a search's glob on whole, or split at spaces and commas. */
export function matching(glob: string | undefined): Pick<ToolCall, "scope"> {
  const pieces = glob?.split(glob.includes("{") ? /\s+/ : /[\s,]+/).filter((piece) => /^[^!]/.test(piece)) ?? [];
  return pieces.length > 0 ? { scope: { globs: [...new Set([...pieces, glob ?? ""])] } } : {};
}

export const internal: Reader = () => ({ kind: "internal" });
export const fetching = reader(z.object({ url: z.string() }), ({ url }) => ({ kind: "fetch", title: `Fetch ${url}` }));
export const webSearch = reader(z.object({ query: z.string() }), ({ query }) => ({
  kind: "fetch",
  title: `Search the web for ${query}`,
}));

/** A call of the tool `name`, as far as `readers` know it. */
export function readCall(
  readers: Record<string, Reader>,
  { id, name, input }: { id: string; name: string; input: unknown },
  site: Site,
): ToolCall {
  const reading = Object.hasOwn(readers, name) ? readers[name]?.(input, site) : undefined;
  return { id, kind: "other", title: name, paths: [], input: JSON.stringify(input), ...reading };
}
