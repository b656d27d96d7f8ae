import * as z from "zod";
import { searched } from "../paths";
import {
  editing,
  fetching,
  internal,
  matching,
  NAMES_ONLY,
  onFile,
  patchedFiles,
  patching,
  readCall,
  type Reader,
  reader,
  type Reading,
  shellCommand,
  type Site,
  webSearch,
  writing,
} from "../tool-readers";
import { workspaceReaders } from "../workspace-tools";
import type { Dialect } from "./dialect";
import { PLUGIN_REPORTS } from "./report";

const text = z.string();

function searching(title: string, folder: string | undefined, glob: string, site: Site): Reading {
  const [, ...beyond] = searched(folder, glob, site);
  return { kind: "search", title, paths: [folder ?? site.cwd, ...beyond] };
}

const READERS: Record<string, Reader> = {
  ...workspaceReaders("_"),
  bash: shellCommand,
  read: reader(z.object({ filePath: text }), ({ filePath }, site) => onFile("read", "Read", filePath, site)),
  write: reader(z.object({ filePath: text, content: text }), (input, site) =>
    writing(input.filePath, input.content, site),
  ),
  edit: reader(
    z.object({ filePath: text, oldString: text, newString: text, replaceAll: z.boolean().optional() }),
    (input, site) => ({
      ...editing(input.filePath, [{ oldText: input.oldString, newText: input.newString }], site),
      ...(input.replaceAll && { input: JSON.stringify(input) }),
    }),
  ),
  apply_patch: reader(z.object({ patchText: text }), ({ patchText }) => patching(patchedFiles(patchText))),
  glob: reader(z.object({ pattern: text, path: text.optional() }), ({ pattern, path }, site) => ({
    ...searching(`Find ${pattern}`, path, pattern, site),
    ...NAMES_ONLY,
  })),
  grep: reader(z.object({ pattern: text, path: text.optional(), include: text.optional() }), (input, site) => ({
    ...searching(`Search for ${input.pattern}`, input.path, input.include ?? "", site),
    ...matching(input.include),
  })),
  webfetch: fetching,
  websearch: webSearch,
  task: reader(z.object({ description: text }), ({ description }) => ({
    kind: "internal",
    title: `Sub-agent: ${description}`,
  })),
  todowrite: internal,
};

/** The connector's plugin asks for each call by name. OpenCode then asks again where the person's rules say so. */
export const opencodeDialect: Dialect = {
  reports: PLUGIN_REPORTS,
  needsPlugin: true,
  asksTwice: true,
  refine: (call, { name, rawInput: input }, site) =>
    name ? readCall(READERS, { id: call.id, name, input }, site) : call,
};
