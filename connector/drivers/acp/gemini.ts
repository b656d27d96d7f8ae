import * as z from "zod";
import type { ToolCall } from "../../protocol";
import { reasonForStatus } from "../failure";
import { matching, NAMES_ONLY } from "../tool-readers";
import { WORKSPACE_SERVER } from "../workspace-tools";
import type { Dialect } from "./dialect";
import { textOf } from "./tool-call";

const WorkspaceMeta = z.object({
  "gemini-cli": z.object({ mcp: z.object({ server_name: z.literal(WORKSPACE_SERVER) }) }),
});

/** Gemini itself puts the tool's name in front of each call's id. */
const INTERNAL_CALL = /^(write_todos|update_topic)__/;

/** With a further bracket the folder is in doubt, or the command goes on in the background. */
const FOLDER = /^\[(in|current working directory) ([^\]]+)\][^\]]*$/;

/** The title is `'PATTERN' in GLOB within FOLDER`. Where it can be read in two ways, or is shortened, the search may see all. */
function searchIn(title: string, root: string): Pick<ToolCall, "paths" | "scope"> {
  const [search = "", folder = ".", ...further] = title
    .replace(/ across all workspace directories$/, "")
    .split(" within ");
  const [, glob, ...more] = search.split("' in ");
  const isClear = further.length + more.length === 0 && !/\.\.\.|'/.test(folder);
  return isClear ? { paths: [folder], ...matching(glob) } : { paths: [root], ...matching("*") };
}

/** Gemini sends no raw input. A call's text says what its title leaves out, such as the folder of a command. */
export const geminiDialect: Dialect = {
  quotesUnknownOptions: true,

  refine(call, source, { root }) {
    const details = textOf(source);
    const detailed = details ? { ...call, input: JSON.stringify({ details }) } : call;
    if (WorkspaceMeta.safeParse(source._meta).success) return { ...detailed, kind: "workspace" };
    if (INTERNAL_CALL.test(call.id)) return { ...detailed, kind: "internal" };
    // It keeps these tools within the folders that it was given.
    if (/^(glob|list_directory)__/.test(call.id)) return { ...detailed, paths: [root], ...NAMES_ONLY };
    if (call.id.startsWith("grep_search__")) return { ...detailed, ...searchIn(call.title, root) };
    if (call.kind !== "execute") return detailed;
    const [, place, cwd] = FOLDER.exec(details) ?? [];
    // A shell call's title is its command, verbatim.
    const shell = { ...(place ? call : detailed), command: call.title };
    return place === "in" ? { ...shell, cwd } : shell;
  },

  disguised(channel, thought) {
    const [, attempt, error] = /^\[Retry (\d+)\/\d+\] ([^]*)\. Retrying in \d+s\.\.\.$/.exec(thought) ?? [];
    if (!error || channel !== "thought") return undefined;
    const status = /QUOTA_EXCEEDED|RESOURCE_EXHAUSTED/.test(error) ? 429 : Number(/"code":\s*(\d+)/.exec(error)?.[1]);
    return {
      type: "retry",
      text: `A request to the model failed: ${error}.`,
      attempt: Number(attempt),
      reason: reasonForStatus(status),
    };
  },
};
