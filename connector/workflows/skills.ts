import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import * as z from "zod";
import { readText } from "../platform/files";
import { packageFile } from "../platform/paths";
import { clip, line } from "../protocol";

/** As agentskills.io specifies. The name becomes a folder's. */
const FrontMatter = z.object({
  name: z
    .string()
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/)
    .max(64),
  description: line(1024),
});

export interface Skill extends z.infer<typeof FrontMatter> {
  /** Its folder. */
  path: string;
}

/** Deep enough for `skills/GROUP/NAME`. */
const MAX_DEPTH = 3;

function skillAt(path: string): Skill | undefined {
  const text = readText(join(path, "SKILL.md"));
  const document = parseDocument(/^---\r?\n(.*?)\r?\n---/s.exec(text)?.[1] ?? "");
  const parsed = document.errors.length === 0 ? FrontMatter.safeParse(document.toJS()).data : undefined;
  return parsed && { ...parsed, path };
}

/** The skills in and below a folder. One with no valid name and description is passed over, as agents do. */
export function skillsIn(folder: string, depth = 0): Skill[] {
  if (existsSync(join(folder, "SKILL.md"))) return [skillAt(folder) ?? []].flat();
  if (depth === MAX_DEPTH) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && ![".git", "node_modules"].includes(entry.name))
    .flatMap(({ name }) => skillsIn(join(folder, name), depth + 1));
}

export function bundledSkills(): Skill[] {
  return skillsIn(packageFile("skills"));
}

/** The bundled skills that are workflows, each with its script in place of its folder. */
export function examples(): Skill[] {
  return bundledSkills()
    .map((skill) => ({ ...skill, path: join(skill.path, "scripts", `${skill.name}.mjs`) }))
    .filter(({ path }) => existsSync(path));
}

/** A skill's description, without the part that tells an agent when to use it. */
export function gistOf(description: string): string {
  return clip(description.replace(/\s+/g, " ").replace(/ Use (it|when) .*/, ""), 200);
}
