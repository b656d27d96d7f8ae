import * as z from "zod";
import { AUTOPILOT_LOCAL_CALLS } from "../../autopilot/calls";
import { Answer, Failure, FoundClient, WORKSPACE_TOOL_NAMES } from "../../protocol";
import { TidyReport } from "../../runner/changes/tidy-report";
import { JobKey } from "../../runner/jobs/keys";
import { JobRequest } from "../../runner/jobs/spec";
import { DRIVING_CALLS } from "../driven/calls";

const LinkStatus = z.object({
  deviceId: z.string(),
  online: z.boolean(),
  problem: z.string().optional(),
  /** Names that this device wanted for its agents, and another has. */
  takenNames: z.array(z.string()),
});
export type LinkStatus = z.infer<typeof LinkStatus>;

const DaemonStatus = z.object({
  pid: z.int(),
  version: z.string(),
  links: z.array(LinkStatus),
  clients: z.array(FoundClient),
  cooldowns: z.array(z.object({ agent: z.string(), failure: Failure, minutesLeft: z.int() })),
  runs: z.array(
    z.object({
      id: z.string(),
      agent: z.string(),
      parentId: z.string().optional(),
      status: z.enum(["queued", "running", "waiting"]),
      queueReason: z.string().optional(),
    }),
  ),
});
export type DaemonStatus = z.infer<typeof DaemonStatus>;

/** `token` is that of the run which asks, if one does. */
const Submission = z.object({ job: JobRequest, token: z.string().optional(), key: JobKey.optional() });
export type Submission = z.infer<typeof Submission>;

/** What the daemon answers on its local socket. */
export const LOCAL_CALLS = {
  ...DRIVING_CALLS,
  ...AUTOPILOT_LOCAL_CALLS,
  status: { input: z.null(), output: DaemonStatus },
  /** Reads the settings again and tells the workspaces. `discover` also looks for agent CLIs again. */
  reload: { input: z.object({ discover: z.boolean() }), output: DaemonStatus },
  /** Answers when the job is safely queued, or has started. The id is another's if that one has the key. */
  submitJob: { input: Submission, output: z.uuid() },
  /** Answers true when the run's journal is longer than `offset` bytes, or false when the daemon is done with the run. */
  followRun: { input: z.object({ id: z.uuid(), offset: z.int().optional() }), output: z.boolean() },
  /** From the terminal of a job. Refused with a `token`: no run may approve. */
  answerApproval: {
    input: z.object({ runId: z.uuid(), id: z.uuid(), answer: Answer, token: z.string().optional() }),
    output: z.null(),
  },
  /** Answers when no run and no agent process is left. */
  stop: { input: z.null(), output: z.null() },
  useTool: {
    input: z.object({ token: z.string(), name: z.enum(WORKSPACE_TOOL_NAMES), input: z.unknown() }),
    output: z.unknown(),
  },
  tidyWorktrees: { input: z.null(), output: TidyReport },
  /** Closes the conversation's idle agent. Refuses while it has a run. */
  releaseConversation: { input: z.object({ key: z.string() }), output: z.null() },
} as const;
