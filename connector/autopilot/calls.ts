import * as z from "zod";
import { AutopilotStatus } from "../protocol";
import { CliName } from "./config/schema";
import { RoundReport } from "./logs";
import { TerminalTurn } from "./round/terminal";
import { Choices } from "./state";

/** The config file's real path. */
const Where = z.object({ config: z.string() });

/** What the terminal has and the daemon may not. It is kept in memory alone. */
const Ambient = z.object({ env: z.record(z.string(), z.string()), token: z.string().optional() });
export type Ambient = z.infer<typeof Ambient>;

/** What becomes of the work that a pause has left open. */
const Decision = z.enum(["accept", "drop"]);
export type Decision = z.infer<typeof Decision>;

export const Launch = Where.extend({
  choices: Choices,
  ambient: Ambient,
  once: z.boolean(),
  interactive: z.object({ cli: CliName, turns: z.int().positive() }).optional(),
});
export type Launch = z.infer<typeof Launch>;

/** What a terminal that follows an autopilot is told. */
export const AutopilotView = z.object({
  /** Changes with the rest. */
  version: z.int(),
  status: AutopilotStatus,
  lastReport: RoundReport.optional(),
  turn: TerminalTurn.optional(),
});
export type AutopilotView = z.infer<typeof AutopilotView>;

const ListedAutopilot = AutopilotView.pick({ status: true, lastReport: true }).extend({ path: z.string() });
export type ListedAutopilot = z.infer<typeof ListedAutopilot>;

export const Finding = z.object({
  subject: z.enum(["config", "token", "remote", "clis", "tests"]),
  result: z.enum(["ok", "warning", "problem"]),
  message: z.string(),
});
export type Finding = z.infer<typeof Finding>;

const DoctorRequest = Where.extend({ choices: Choices, ambient: Ambient });

/** Part of what the daemon answers on its local socket. */
export const AUTOPILOT_LOCAL_CALLS = {
  listAutopilots: { input: z.null(), output: z.array(ListedAutopilot) },
  launchAutopilot: { input: Launch, output: AutopilotView },
  /** Keeps the folder to one terminal. It answers no sooner than it is hung up on. */
  attendAutopilot: { input: Where, output: z.null() },
  /** Answers once the version is another. */
  watchAutopilot: { input: Where.extend({ version: z.int() }), output: AutopilotView },
  endAutopilotTurn: { input: Where.extend({ started: z.boolean() }), output: z.null() },
  /** Answers when the round at work has stopped. */
  haltAutopilot: { input: Where, output: AutopilotView },
  continueAutopilot: {
    input: Where.extend({ decision: Decision.optional(), ambient: Ambient }),
    output: AutopilotView,
  },
  examineAutopilot: { input: DoctorRequest, output: z.array(Finding) },
} as const;
