export type { Job, JobDetails, JobFailure, JobOptions, JobStatus } from "../jobs/job";
export { AgentConnector, type AgentOptions, type AgentType, type DaemonHandle } from "./agent-connector";
export { cancelJob, cleanupJobs, getJob, listJobs, startJob } from "./jobs";
export {
  ApiError,
  type ApiInput,
  type ApiOutput,
  type CallOptions,
  type Client,
  type ClientOptions,
  createClient,
} from "./client";
export { cancel, invoke, invokeAndWait, stream, wait } from "./calls/invoke";
export { think } from "./calls/think";
export type {
  Invocation,
  InvokeOptions,
  RunResult,
  RunUsage,
  Schema,
  StreamEvent,
  ThinkRequest,
  Thought,
} from "./calls/types";
export * from "./workflow/index";
