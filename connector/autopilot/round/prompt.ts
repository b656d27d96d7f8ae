import { clip } from "../../protocol";
import { REPORT_FILE } from "../audit/report";
import type { Settings } from "../config/folder";
import { type RoundReport, wasAudited } from "../logs";

const ROUNDS_TOLD = 5;

interface PromptFacts {
  settings: Settings;
  earlier: RoundReport[];
  /** The test command, and how it stands. */
  tests: string | undefined;
  /** What the last audit found, or what the last CLI had done. */
  carried: string | undefined;
  /** What is said in a terminal interface cannot be read back. */
  reportsToFile: boolean;
}

function rules({ settings, tests }: PromptFacts): string[] {
  const { minimum_non_doc_files_changed: files, minimum_non_doc_lines_changed: lines } = settings;
  return [
    "Leave your work as files in this folder. Do not commit or push: that is done for you after an audit.",
    tests &&
      `The audit runs the tests on a fresh checkout, without ignored files: ${tests} At least ${settings.report_min_pass_rate}% must pass, and no smaller share than now.`,
    "Do not delete, rename or skip tests, change how they are run, or add secrets. Any of these stops the work for a person to look.",
    settings.require_code_changes && "A round that changes nothing is rejected.",
    settings.require_non_doc_code_changes && "A round that changes only docs is rejected.",
    files > 0 && `Change at least ${files} files besides docs.`,
    lines > 0 && `Change at least ${lines} lines besides docs.`,
    settings.never_commit_paths.length > 0 && `Changes to these are dropped: ${settings.never_commit_paths.join(", ")}`,
  ].filter((rule) => typeof rule === "string");
}

/** In words, since a CLI that echoes its prompt must not seem to have reported. */
const REPORT_KEYS = [
  "run_status: success, or failed, or finished if the whole task is complete and no further round is needed",
  "test_pass_rate: a number from 0 to 100",
  "core_optimization: what you changed, in one line fit for a commit's subject",
  "iteration_value: why it was worth doing",
  "test_summary: which tests you ran, and their result",
];

export function roundPrompt(facts: PromptFacts): string {
  const { settings, earlier, carried, reportsToFile } = facts;
  const list = (items: string[]): string => items.map((item) => `- ${item}`).join("\n");
  const history = earlier
    .filter(wasAudited)
    .slice(-ROUNDS_TOLD)
    .map(({ round_id, status, message }) => `Round ${round_id}, ${status}: ${clip(message.replace(/\s+/g, " "), 400)}`);
  const caller = settings.caller_name ? ` for ${settings.caller_name}` : "";
  const reporting = reportsToFile ? `write one JSON object to ${REPORT_FILE}` : "end your answer with one JSON object";
  return [
    `You are doing one round of a standing task on ${settings.project_name}${caller}. Make one coherent step, and decide for yourself.`,
    `# Task\n\n${settings.task_requirement}`,
    history.length > 0 && `# The latest rounds\n\n${list(history)}`,
    `# Rules\n\n${list(rules(facts))}`,
    carried && `# This round so far\n\n${carried}`,
    `# Report\n\nWhen you are done, ${reporting} with these keys:\n\n${list(REPORT_KEYS)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function redoNote(findings: string[], testOutput: string): string {
  return [
    "The audit rejected your work. Put right what it found:",
    findings.map((finding) => `- ${finding}`).join("\n"),
    testOutput && `The end of the tests' output:\n\n${testOutput.slice(-4000)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
