import type { Finding } from "../../../autopilot/calls";
import { Folder } from "../../../autopilot/config/folder";
import { checkPrivacy } from "../../checks";
import type { Invocation } from "../../invocation";
import { inert, mark } from "../../terminal";
import { command, EXIT_CODES, reachDaemon, tokenVariable } from "./common";

interface DoctorFlags {
  config?: string;
  tokenEnv?: string;
}

const SUBJECTS = {
  config: { title: "Config", exitCode: EXIT_CODES.config },
  token: { title: "Token", exitCode: EXIT_CODES.token },
  clis: { title: "CLIs", exitCode: EXIT_CODES.no_cli },
  remote: { title: "Remote", exitCode: 1 },
  tests: { title: "Tests", exitCode: 1 },
};
const MARKS = { ok: mark.good, warning: mark.warning, problem: mark.bad };

/** Says what it finds, and sets the exit code by the first problem. */
export async function examine({
  home,
  terminal,
  options,
}: Invocation<DoctorFlags>): Promise<{ ok: boolean; checks: Finding[] }> {
  const folder = Folder.at(options.config);
  const { token_env, project_name, branch } = folder.settings();
  const tokenEnv = tokenVariable(options.tokenEnv);
  const { call, ...rest } = await reachDaemon(home, folder, tokenEnv ?? token_env);
  const found = await terminal.progress("Fetching the repository and running its tests", () =>
    call("examineAutopilot", { ...rest, choices: { tokenEnv } }),
  );
  const own: Finding[] = [
    ...checkPrivacy([folder.envFile]).map(({ problem, fix }): Finding => ({
      subject: "token",
      result: "warning",
      message: `${problem} Run: ${fix}`,
    })),
    ...(found.some(({ subject }) => subject === "config")
      ? []
      : [{ subject: "config", result: "ok", message: `${project_name}, on the branch ${branch}.` } as const]),
  ];
  const checks = Object.keys(SUBJECTS).flatMap((name) => [...found, ...own].filter(({ subject }) => subject === name));
  for (const { subject, result, message } of checks) {
    terminal.say(`${MARKS[result]} ${SUBJECTS[subject].title}: ${inert(message).replaceAll("\n", "\n    ")}`);
  }
  const problem = checks.find(({ result }) => result === "problem");
  if (problem) process.exitCode = SUBJECTS[problem.subject].exitCode;
  return { ok: !problem, checks };
}

export const doctor = command<DoctorFlags>(async (invocation) => invocation.terminal.result(await examine(invocation)));
