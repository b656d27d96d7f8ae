import { mkdtemp, realpath } from "node:fs/promises";
import { join } from "node:path";
import { remove } from "../platform/files";
import { Refusal } from "../protocol";
import { Redactor } from "../runner/redaction";
import { messageOf } from "../state/errors";
import { NO_TESTS } from "./audit/gates";
import { describeResults } from "./audit/results";
import type { Finding } from "./calls";
import type { Settings } from "./config/folder";
import { clisFor, type RoundInputs } from "./inputs";
import { usableClis } from "./round/clis";
import type { TestRun } from "./round/tester";
import { openRoundTools } from "./round/tools";
import type { Services } from "./services";

function problem(error: unknown, otherwise: Finding["subject"]): Finding {
  const code: unknown = error instanceof Refusal && error.code;
  return {
    subject: code === "config" || code === "token" ? code : otherwise,
    result: "problem",
    message: messageOf(error),
  };
}

function onClis(services: Services, inputs: RoundInputs): Finding {
  try {
    const [clis, path] = clisFor(services, inputs);
    const usable = usableClis(clis, path).map(({ name }) => name);
    const missing = clis.map(({ name }) => name).filter((name) => !usable.includes(name));
    const note = missing.length > 0 ? ` Not installed, and so passed over: ${missing.join(", ")}.` : "";
    return { subject: "clis", result: note ? "warning" : "ok", message: `In this order: ${usable.join(", ")}.${note}` };
  } catch (error) {
    return problem(error, "clis");
  }
}

function onTests(settings: Settings, tests: TestRun | undefined): Omit<Finding, "subject"> {
  if (!tests || tests.rate === null) {
    if (!settings.allow_no_tests) return { result: "problem", message: NO_TESTS };
    return { result: "warning", message: "There are no tests to run, and rounds are pushed untested." };
  }
  const summary = `\`${tests.command}\` gives ${tests.rate}%: ${describeResults(tests)}.`;
  if (tests.rate >= settings.report_min_pass_rate) return { result: "ok", message: summary };
  const advice = `A round must reach ${settings.report_min_pass_rate}%. Tests run on a fresh checkout, so setup_command must install all that they need.`;
  return {
    result: "warning",
    message: `${summary} ${advice}\n${tests.output.trim().split("\n").slice(-8).join("\n")}`,
  };
}

/** Does all that a round does before its agent starts, in a clone of its own, and rehearses a push. */
export async function examine(services: Services, inputs: RoundInputs, signal: AbortSignal): Promise<Finding[]> {
  const { settings, token } = inputs;
  const findings = [onClis(services, inputs)];
  const place = await realpath(await mkdtemp(join(services.home.folder("autopilot"), "doctor-")));
  let subject: Finding["subject"] = "remote";
  try {
    const { remote, tester } = await openRoundTools(services, inputs, { place, signal, measurements: new Map() });
    const base = await remote.fetch();
    const refusal = await remote.push(base, "--dry-run");
    if (refusal) throw new Error(`A push to ${settings.branch} would fail. ${refusal}`);
    findings.push(
      { subject: "token", result: "ok", message: token ? "It is set." : "None is set, and git gets by without." },
      { subject, result: "ok", message: `${settings.branch} would go on from ${base.slice(0, 8)}.` },
    );
    subject = "tests";
    findings.push({ subject, ...onTests(settings, await tester.baseline(base)) });
  } catch (error) {
    findings.push(problem(error, subject));
  } finally {
    await remove(place);
  }
  return new Redactor([token ?? ""]).scrub(findings);
}
