import * as z from "zod";
import { GrantView } from "./approvals";
import { AUTOPILOT_CALLS, AutopilotStatus } from "./autopilot";
import { CHANGE_CALLS, WorktreeRequest } from "./changes";
import { Answer } from "./events";
import { RUN_KINDS } from "./kinds";
import { MAX_MESSAGE_CHARS } from "./limits";
import { AgentName, line } from "./names";
import { DevicePolicy } from "./policy";
import { Rehearsal, RehearsalOrder, ServerLevels } from "./rehearsal";
import { RunOptions } from "./run-options";
import { RUN_STATUSES } from "./status";
import { MAX_RESUMED_RUNS, WorkflowName } from "./workflows";

export const DEVICE_NAMESPACE = "/device";
export const AGENT_NAME_HEADER = "x-agent-name";
export const RUN_ID_HEADER = "x-run-id";

export const DeviceHandshake = z.object({ credential: z.string(), protocol: z.int() });
export type DeviceHandshake = z.infer<typeof DeviceHandshake>;

/** Why the server will not talk to a device. Only `unpaired` is for good. */
export const Dismissal = z.object({
  reason: z.enum(["unpaired", "replaced", "version", "unknown"]),
  message: z.string(),
});
export type Dismissal = z.infer<typeof Dismissal>;

export const FoundClient = z.object({ type: AgentName, title: line(100), version: line(100).nullable() });
export type FoundClient = z.infer<typeof FoundClient>;

export const MAX_REVOKED_GRANTS = 1000;

/** All that a workspace learns about a device: names, never paths or keys. */
export const DeviceProfile = z.object({
  system: line(100),
  version: line(100),
  capacity: z.int32().positive(),
  clients: z.array(FoundClient).max(100),
  projects: z.array(z.object({ key: z.uuid(), name: line(255), remote: line(1000).nullable() })).max(1000),
  agents: z.array(z.object({ localName: AgentName, name: AgentName, type: AgentName, enabled: z.boolean() })).max(200),
  policy: DevicePolicy.optional(),
  autopilots: z.array(AutopilotStatus).max(100).optional(),
  workflows: z.array(WorkflowName).max(1000).optional(),
  /** For the audit log: the grants that were revoked on the device, until an announcement of them has succeeded. */
  revokedGrants: z
    .array(z.object({ id: z.uuid(), agent: AgentName }))
    .max(MAX_REVOKED_GRANTS)
    .optional(),
});
export type DeviceProfile = z.infer<typeof DeviceProfile>;

export const AssignedRun = z.object({
  id: z.uuid(),
  kind: z.enum(RUN_KINDS),
  status: z.enum(RUN_STATUSES),
  /** The agent's name on the device. */
  agent: z.string(),
  threadId: z.uuid().nullable(),
  projectKey: z.uuid().nullable(),
  /** Only for a run that a script asked for. Its `fallback` has the agents' names on the device. */
  options: RunOptions.optional(),
  worktree: WorktreeRequest.optional(),
  cancelRequested: z.boolean(),
  answers: z.array(z.object({ id: z.uuid(), answer: Answer })),
});
export type AssignedRun = z.infer<typeof AssignedRun>;

export const Speaker = z.object({ kind: z.enum(["person", "agent"]), name: z.string(), handle: z.string() });
export type Speaker = z.infer<typeof Speaker>;

export const SharedFile = z.object({ id: z.uuid(), name: z.string(), mediaType: z.string(), size: z.int() });
export type SharedFile = z.infer<typeof SharedFile>;

/** What a run in a thread is told about it. */
export const ThreadContext = z.object({
  triggerSeq: z.int(),
  /** The agent is to remember, and be shown, nothing up to this message. */
  clearedAtSeq: z.int(),
  /** No later message before the trigger is from anyone but the agent, so one that has seen this far misses nothing. */
  lastOtherSeq: z.int().optional(),
  /** `own` is for direct messages, which the agent's own conversation already holds. */
  history: z.enum(["shared", "own", "none"]),
  /** The agent that handed the request on. */
  via: Speaker.nullable(),
  /** The agents that it may hand off to. */
  colleagues: z.array(z.string()),
  files: z.array(SharedFile),
  /** One of the agent's own slash commands, to be passed on as it is. */
  slashCommand: z.string().nullable(),
});
export type ThreadContext = z.infer<typeof ThreadContext>;

export const ClaimedRun = z.object({
  prompt: z.string(),
  requester: Speaker,
  byOwner: z.boolean(),
  /** The people besides the requester whose agents handed the request on. */
  passedOnBy: z.array(z.uuid()).optional(),
  thread: ThreadContext.nullable(),
  levels: ServerLevels.optional(),
  /** The schedule or webhook that asks in the requester's name. With `hasPreset`, `levels` holds its own. */
  automation: z
    .object({ id: z.uuid(), name: z.string(), revision: z.int().default(1), hasPreset: z.boolean() })
    .optional(),
});
export type ClaimedRun = z.infer<typeof ClaimedRun>;

/** Introduces a run that was started on the device. `ageMs` stands in for a time, since clocks differ. */
export const JobOpening = z.object({
  kind: z.enum(RUN_KINDS).exclude(["reply"]).default("job"),
  parentId: z.uuid().optional(),
  threadId: z.uuid().optional(),
  scripted: RunOptions.shape.scripted,
  /** A workflow's earlier attempts at the same execution. */
  resumes: z.array(z.uuid()).max(MAX_RESUMED_RUNS).optional(),
  agent: AgentName,
  type: AgentName,
  prompt: z.string().max(MAX_MESSAGE_CHARS),
  // A clock that has just been set, as from 1970, gives an age that cannot be.
  ageMs: z.number().min(0).max(1e12).catch(0),
});
export type JobOpening = z.infer<typeof JobOpening>;

/** Whole journal lines, as they are on disk. The server parses each, so that one bad line blocks nothing. */
export const JournalSlice = z.object({
  runId: z.uuid(),
  firstSeq: z.int32().positive(),
  lines: z.string().min(1),
  opening: JobOpening.optional(),
});
export type JournalSlice = z.infer<typeof JournalSlice>;

/** Where the server's copy of a run stands. A closed run takes no more events. */
export const Receipt = z.object({ runId: z.uuid(), lastSeq: z.int(), closed: z.boolean() });
export type Receipt = z.infer<typeof Receipt>;

const RunRef = z.object({ runId: z.uuid() });

export const DEVICE_CALLS = {
  /** Replaces the profile. Agents whose names another device holds are left out, and returned. */
  announce: { input: DeviceProfile, output: z.object({ takenNames: z.array(z.string()) }) },
  /** The heartbeat. Returns the device's unfinished runs, oldest first, and the named ones whatever their status. */
  reconcile: { input: z.object({ runIds: z.array(z.uuid()) }), output: z.array(AssignedRun) },
  /** Null when the run is no longer to be started. May be repeated until the first event is stored. */
  claim: { input: RunRef, output: ClaimedRun.nullable() },
  explainQueue: { input: RunRef.extend({ reason: line(300) }), output: z.null() },
  /** Whether a job that starts on the device may be shown in this thread. Refuses an agent that is off there. */
  mayShowIn: { input: z.object({ threadId: z.uuid(), agent: z.string().optional() }), output: z.boolean() },
  append: { input: z.array(JournalSlice).max(1000), output: z.array(Receipt) },
} as const;

export const SERVER_CALLS = {
  ...CHANGE_CALLS,
  ...AUTOPILOT_CALLS,
  addAgent: {
    input: z.object({ name: AgentName, type: z.string(), projectKey: z.uuid().optional() }),
    output: z.null(),
  },
  listGrants: { input: z.object({ localName: z.string() }), output: z.array(GrantView) },
  /** False if there is no such grant. */
  revokeGrant: { input: z.object({ localName: z.string(), id: z.uuid() }), output: z.boolean() },
  rehearse: { input: RehearsalOrder, output: Rehearsal },
  removeAgent: { input: z.object({ localName: z.string() }), output: z.null() },
  setAgentEnabled: { input: z.object({ localName: z.string(), enabled: z.boolean() }), output: z.null() },
} as const;

export const Pairing = z.object({
  workspace: z.object({ slug: z.string().regex(/^[a-z0-9-]+$/), name: line(200) }),
  owner: z.object({ name: line(200), email: line(320), handle: AgentName }),
});
export type Pairing = z.infer<typeof Pairing>;

export const PairedDevice = Pairing.extend({ deviceId: z.uuid(), credential: z.string() });
export type PairedDevice = z.infer<typeof PairedDevice>;

export const HistoryEntry = z.object({
  seq: z.int(),
  kind: z.enum(["chat", "status"]),
  speaker: Speaker.nullable(),
  text: z.string(),
  files: z.array(SharedFile),
  createdAt: z.string(),
});
export type HistoryEntry = z.infer<typeof HistoryEntry>;

/** Oldest first. `nextCursor` leads to the older ones. */
export const HistoryPage = z.object({ items: z.array(HistoryEntry), nextCursor: z.int().nullable() });
export type HistoryPage = z.infer<typeof HistoryPage>;
