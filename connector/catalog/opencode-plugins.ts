import { parse } from "jsonc-parser";
import * as z from "zod";
import { readText } from "../platform/files";
import type { LaunchSettings } from "./entry";
import { projectFiles } from "./repository";

const None = z.tuple([]).optional();
const WithoutPlugins = z.object({ plugin: None, plugins: None }).optional();

/** Where a project has plugins. OpenCode runs these even when it is told to leave the project's configuration out. */
export function projectPlugins(place: Pick<LaunchSettings, "cwd" | "env">): string[] {
  const names = ["opencode.json", "opencode.jsonc"].flatMap((name) => [name, `.opencode/${name}`]);
  return [
    ...projectFiles(place, [".opencode/plugin", ".opencode/plugins"]),
    ...projectFiles(place, names).filter((file) => !WithoutPlugins.safeParse(parse(readText(file))).success),
  ];
}
