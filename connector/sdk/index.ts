export type { Job, JobDetails, JobFailure, JobOptions, JobStatus } from "../jobs/job";
export { AgentConnector, type AgentOptions, type AgentType, type DaemonHandle } from "./agent-connector";
export { cancelJob, cleanupJobs, getJob, listJobs, startJob } from "./jobs";
