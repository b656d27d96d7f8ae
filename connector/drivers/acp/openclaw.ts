import * as z from "zod";
import {
  editing,
  fetching,
  NAMES_ONLY,
  onFile,
  patchedFiles,
  patching,
  readCall,
  type Reader,
  reader,
  shellCommand,
  webSearch,
  writing,
} from "../tool-readers";
import { workspaceReaders } from "../workspace-tools";
import type { Dialect } from "./dialect";
import { PLUGIN_REPORTS } from "./report";

const text = z.string();
/** OpenClaw takes `@/etc/hosts` for `/etc/hosts`. */
const withoutAt = (path: string): string => path.replace(/^\s*@+/, "");
const path = text.transform(withoutAt);
const count = z.number().optional();

// Strict, since OpenClaw also takes a path under other names.
export const OPENCLAW_READERS: Record<string, Reader> = {
  ...workspaceReaders("__"),
  exec: shellCommand,
  read: reader(z.strictObject({ path, offset: count, limit: count }), (input, site) =>
    onFile("read", "Read", input.path, site),
  ),
  ls: reader(z.strictObject({ path: path.default("."), limit: count }), (input, site) => ({
    ...onFile("search", "List", input.path, site),
    ...NAMES_ONLY,
  })),
  write: reader(z.strictObject({ path, content: text }), (input, site) => writing(input.path, input.content, site)),
  edit: reader(z.strictObject({ path, edits: z.array(z.object({ oldText: text, newText: text })) }), (input, site) =>
    editing(input.path, input.edits, site),
  ),
  apply_patch: reader(z.strictObject({ input: text }), ({ input }) => patching(patchedFiles(input).map(withoutAt))),
  web_fetch: fetching,
  web_search: webSearch,
};

/** The other side is the connector's own plugin. */
export const openclawDialect: Dialect = {
  reports: PLUGIN_REPORTS,
  needsPlugin: true,
  refine: (call, { name, rawInput: input }, site) =>
    readCall(OPENCLAW_READERS, { id: call.id, name: name ?? call.title, input }, site),
};
