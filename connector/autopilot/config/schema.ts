import { closest } from "fastest-levenshtein";
import * as z from "zod";
import { AgentName, AutopilotTask, line } from "../../protocol";
import { VariableName } from "../../state/config";

/** A key may be spelled right, and belong one level down. */
function nearestKey(wrong: string, shape: z.ZodRawShape): string {
  const inner = Object.entries(shape).flatMap(([group, schema]) => {
    const object = schema instanceof z.ZodPrefault && schema.unwrap();
    return object instanceof z.ZodObject && Object.hasOwn(object.shape, wrong) ? `${group}.${wrong}` : [];
  });
  return inner[0] ?? closest(wrong, Object.keys(shape));
}

/** An object that names the nearest right key for a wrong one. */
function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `there is no such key. The nearest is "${nearestKey(issue.keys[0]?.toLowerCase() ?? "", shape)}"`
        : undefined,
  });
}

const LONGEST_WAIT_SECONDS = 24 * 86_400;
const Seconds = z.number().positive().max(LONGEST_WAIT_SECONDS);
const Count = z.int().nonnegative();
const ShellLine = z.string().trim().min(1, "must not be empty");
const Patterns = z.array(z.string().trim().min(1));
const Command = z.union([ShellLine, z.array(z.string()).min(1)]);
export type Command = z.infer<typeof Command>;

export const CliName = AgentName.overwrite((name) => (name === "open-code" ? "opencode" : name));

const CliTool = keys({
  name: CliName.describe("A type of agent, an agent of this device, or with `command` any name."),
  enabled: z.boolean().default(true),
  command: Command.optional().describe("Replaces the catalog's driver. The prompt is on stdin, and in `{prompt}`."),
  interactive_command: Command.optional().describe("Opens the CLI's terminal interface with `{prompt}`."),
  init_command: Command.optional().describe("Replaces `init_slash_command` for this CLI."),
  init_required_paths: Patterns.optional().describe("Files that the init must leave, or the CLI is not used."),
});
export type CliTool = z.infer<typeof CliTool>;

const RepoUrl = z
  .string({ error: "must be the repository's address or path" })
  .trim()
  .regex(/^(?!-|\w+::)./, "must be the repository's address or path")
  .refine(
    (url) => !/^(https?:\/\/[^/]*@|\w+:\/\/[^/@]*:[^/]*@)/i.test(url),
    "must hold no user or token. Store the token with `agent-connector autopilot deploy --token`",
  );

/** As `git check-ref-format --branch` has it. */
const Branch = line(255).refine(
  (name) => !/^[-/]|[ ~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|[/.]$|^(@|HEAD)$/.test(name),
  "is no name that git allows for a branch",
);

export const DEFAULT_CLI_ORDER = ["codex", "gemini", "opencode", "claude"];

export const AutopilotConfig = keys({
  $schema: z.string().optional(),
  repo_url: RepoUrl,
  branch: Branch.default("dev").describe("Where rounds push. A missing one starts from the default branch."),
  project_name: line(200).optional().describe("By default, the repository's name."),
  task_requirement: AutopilotTask.default("Make one small, well-tested improvement to this project."),
  caller_name: line(200).optional().describe("On whose behalf the work is done."),
  token_env: VariableName.optional().describe("The variable with the git token, if not GITHUB_TOKEN."),
  git_identity: keys({
    name: line(200).default("Muster Autopilot"),
    email: line(320).default("autopilot@muster.invalid"),
  }).prefault({}),
  commit_message_template: ShellLine.default("{project}: {core}\n\nTests passing: {rate}%\nChanges: {changes}"),
  loop_interval_seconds: z.number().min(0).max(LONGEST_WAIT_SECONDS).default(3600),
  quota_retry_seconds: Seconds.default(900).describe("How long a pause for quota lasts."),
  max_rounds_per_day: z.int().positive().optional(),
  max_tokens_per_day: z.int().positive().optional(),

  cli_tools: z
    .array(CliTool)
    .max(50)
    .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, "names a CLI twice")
    .default(() => DEFAULT_CLI_ORDER.map((name) => ({ name, enabled: true })))
    .describe("In the order in which they are tried."),
  timeouts: keys({
    idle_seconds: Seconds.default(900).describe("Silence that counts as a stall. A running tool is not idle."),
    progress_probe_after_seconds: Seconds.default(1800).describe("From then on, a quiet agent is asked for progress."),
    progress_probe_wait_seconds: Seconds.default(180),
    max_runtime_seconds: Seconds.default(7200).describe("For one attempt, and for one run of the setup or the tests."),
  }).prefault({}),
  init_slash_command: ShellLine.default("/init"),
  init_phase: keys({
    enabled: z.boolean().default(true),
    force_reinit: z.boolean().default(false).describe("Runs the init again at each `autopilot run`."),
    idle_seconds: Seconds.default(300),
    max_runtime_seconds: Seconds.default(900),
  }).prefault({}),

  setup_command: ShellLine.optional().describe("Installs what the agent and the tests need, such as `npm ci`."),
  preserve_untracked_paths: Patterns.default([]).describe("Kept between rounds. Patterns as in .gitignore."),
  never_commit_paths: Patterns.default([]).describe("Patterns as in .gitignore."),

  test_command: ShellLine.optional().describe("By default, the first of the candidates that fits."),
  allow_no_tests: z.boolean().default(false),
  report_min_pass_rate: z.number().min(0).max(100).default(100),
  max_audit_failures_per_cli: z.int().min(1).max(100).default(2),
  fallback_report: keys({
    enabled: z.boolean().default(true),
    run_tests_on_missing_report: z.boolean().default(true),
    test_command_candidates: z
      .array(ShellLine)
      .default(["python3 -m pytest", "npm test", "go test -v ./...", "cargo test --no-fail-fast"]),
  }).prefault({}),
  require_code_changes: z.boolean().default(false),
  require_non_doc_code_changes: z.boolean().default(false),
  minimum_non_doc_files_changed: Count.default(0),
  minimum_non_doc_lines_changed: Count.default(0).describe("Added plus deleted."),
});
export type AutopilotConfig = z.infer<typeof AutopilotConfig>;

export function configJsonSchema(): object {
  return { title: "Muster autopilot", ...z.toJSONSchema(AutopilotConfig, { io: "input", target: "draft-7" }) };
}
