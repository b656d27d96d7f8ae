import * as z from "zod";
import { AgentPlaneSettings } from "../agentplane/settings";
import { AgentName, Rules, WorkflowName } from "../protocol";
import type { Home } from "./home";
import { JsonFile } from "./json-file";

export const FormatVersion = z
  .literal(1, {
    error: ({ input }) =>
      typeof input === "number" && input > 1
        ? "was written by a newer connector, so update this one"
        : "must be the number 1",
  })
  .default(1);

export const VariableName = z.string().regex(/^[A-Za-z_]\w*$/, "must be a variable name such as ANTHROPIC_API_KEY");

/** A value of null forwards the variable from the environment, so that this file does not hold it. */
const Variables = z.record(VariableName, z.string().nullable());
export type Variables = z.infer<typeof Variables>;

const AgentConfig = z.strictObject({
  name: AgentName,
  type: AgentName,
  /** The agent's own folder, for work that has no project. */
  cwd: z.string(),
  command: z.array(z.string()).min(1).optional(),
  model: z.string().optional(),
  instructions: z.string().optional(),
  /** On top of its type's. */
  env: Variables.default({}),
  /** Agents or types that take over, in this order, when it cannot go on. */
  fallback: z.array(AgentName).default([]),
  enabled: z.boolean().default(true),
  /** Its name in each workspace that it is connected to, by the pairing's device id. */
  workspaces: z.record(z.uuid(), AgentName).default({}),
});
export type AgentConfig = z.infer<typeof AgentConfig>;

const ProjectConfig = z.strictObject({
  key: z.uuid(),
  name: z.string(),
  path: z.string(),
  remote: z.string().nullable(),
  /** Shell lines: one that makes a new worktree ready, and one that says whether the files are good. */
  setup: z.string().optional(),
  check: z.string().optional(),
  /** Ignored files that a new worktree gets a copy of, relative to `path`. */
  copy: z.array(z.string()).optional(),
  agentplane: AgentPlaneSettings.optional(),
});
export type ProjectConfig = z.infer<typeof ProjectConfig>;

const Config = z.strictObject({
  version: FormatVersion,
  maxRuns: z.int().min(1).max(1000).default(4),
  /** The agent or type that a script gets when it names none. */
  defaultAgent: AgentName.optional(),
  agents: z.array(AgentConfig).default([]),
  projects: z.array(ProjectConfig).default([]),
  policy: Rules.default(() => ({ rules: [] })),
  agentplane: AgentPlaneSettings.optional(),
  /** The scripts that a workspace may start by name, each with the folder that it runs in. */
  workflows: z.array(z.strictObject({ name: WorkflowName, file: z.string(), cwd: z.string() })).default([]),
  /** Where `workflows install` finds more than the bundled ones. */
  workflowSource: z.strictObject({ repository: z.string(), branch: z.string().optional() }).optional(),
  /** Variables for every agent of a type. */
  env: z.record(z.string(), Variables).default({}),
  /** Variables that were typed unseen, and so are secrets whatever their names. */
  secretNames: z.array(z.string()).default([]),
  /** The folders of the owner's PATH, which a daemon that the system started would lack. */
  searchPath: z.array(z.string()).default([]),
});
export type Config = z.infer<typeof Config>;

export function configFile(home: Home): JsonFile<typeof Config> {
  return new JsonFile(home.file("config.json"), Config);
}
