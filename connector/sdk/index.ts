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
