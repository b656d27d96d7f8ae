import * as z from "zod";
import { line } from "./names";

/** A commit's or a tree's id. Two snapshots of a folder have the same tree exactly when their files are the same. */
export const GitId = z.string().regex(/^([\da-f]{40}|[\da-f]{64})$/, "must be a git object id");

export const MAX_DIFF_FILES = 3000;
export const MAX_PATCH_CHARS = 200_000;

export const ChangedFile = z.object({
  /** Relative to the run's folder, with `/`. Any character but NUL can be in it, also a line break. */
  path: z.string(),
  /** Where a renamed file was. */
  oldPath: z.string().optional(),
  status: z.enum(["added", "modified", "deleted", "renamed"]),
  /** Lines. Both are 0 for a binary file. */
  additions: z.int().nonnegative(),
  deletions: z.int().nonnegative(),
  /** Only when git's mode changed, as from `100644` to `100755`. A link is `120000`. */
  mode: z.object({ from: z.string(), to: z.string() }).optional(),
  /** Unified hunks from the first `@@` on, with no file header and secrets redacted. Empty if no line changed. */
  patch: z.string(),
  /**
   * Why `patch` is not the whole change, which a viewer must say. It is empty for `binary` and for `secret` (a file that
   * may hold keys). For `size` it has some whole lines or none, so its last hunk may be shorter than it claims.
   */
  cut: z.enum(["binary", "secret", "size"]).optional(),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

/** What differs between two trees. It always fits in one event. */
export const Diff = z.object({
  before: GitId,
  after: GitId,
  files: z.array(ChangedFile),
  /** These count every file, also those past the end of `files`. */
  fileCount: z.int().nonnegative(),
  additions: z.int().nonnegative(),
  deletions: z.int().nonnegative(),
});
export type Diff = z.infer<typeof Diff>;

/**
 * The `diff` event. A run that changed files in a git repository has exactly one, before its `end`, however it ended.
 * It covers what the run's children changed too.
 */
export const RunDiff = Diff.extend({
  /** Null on a detached HEAD. */
  branch: z.string().nullable(),
  /** Whether the run worked in its thread's own worktree. */
  worktree: z.boolean(),
});
export type RunDiff = z.infer<typeof RunDiff>;

/**
 * The `check` event: the one result of a run of kind `check`, which completes if the command exits with 0 and else
 * fails as `check_failed`. A check that was denied or could not start has none. A check posts no reply.
 *
 * A person's request for one is an assigned run of that kind, with the agent, thread, project and `worktree` of the run
 * to be checked. It is claimed, and asks for approval, like any other; its prompt is not used. The device also starts
 * one by itself after a run that changed files, if the policy lets the shell run unasked. That one arrives with a
 * `JobOpening` whose parent is that run, and the server shows it to whoever sees the parent.
 */
export const CheckResult = z.object({
  command: z.string(),
  /** The folder's tree as the command began; null outside git. The result says nothing about any other tree. */
  tree: GitId.nullable(),
  /** Null when it was stopped. */
  exitCode: z.int().nullable(),
  /** The end of stdout and stderr together. */
  output: z.string(),
});
export type CheckResult = z.infer<typeof CheckResult>;

/**
 * Part of `AssignedRun`, for a thread that works in a worktree and on a branch of its own. The server sends it when the
 * thread chose so. For a thread that has not chosen, it chooses so with the first requester who is not the device's
 * owner, and keeps to that for everyone's later runs. The device ignores it for a folder that is not in git.
 */
export const WorktreeRequest = z.object({
  /** The thread's title. The device makes the branch's name from it, once. */
  title: z.string(),
});
export type WorktreeRequest = z.infer<typeof WorktreeRequest>;

/** How a thread's work, or that of a run with no thread, stands on the device now. */
export const ChangeState = z.object({
  branch: z.string().nullable(),
  worktree: z.boolean(),
  /** Null before the first commit. */
  head: GitId.nullable(),
  /** The folder's tree now. A check is current if it has this one. */
  tree: GitId,
  /** Exactly what `commitChanges` would commit. In the owner's checkout it leaves out what is not this thread's. */
  uncommitted: Diff,
  /** Files in which the work cannot be told from the owner's unsaved edits. While there are any, no commit is made. */
  entangled: z.array(z.string()),
  /** `host/owner/name` or the remote's name; null with no remote. */
  remote: z.string().nullable(),
  /** How many commits `pushChanges` would send. */
  unpushed: z.int().nonnegative(),
  hasCheck: z.boolean(),
  /** An agent is at work in the folder, so commit and revert are refused for now. */
  busy: z.boolean(),
});
export type ChangeState = z.infer<typeof ChangeState>;

/** Any run that has a `diff` event. It stands for its thread's work in its folder, so send the thread's latest. */
const Work = z.object({ runId: z.uuid() });

/** The server waits this long for a reply to one of `CHANGE_CALLS`. */
export const CHANGE_CALL_TIMEOUT_MS = 90_000;

/**
 * Part of `SERVER_CALLS`. Whoever sees the run may read `changeState`. The others are for the device's owner alone and
 * go in the audit log; the server keeps what they return, since no event tells of it. A refusal's message is for the
 * person, and its code is `not_found`, `conflict` (nothing was changed) or `failed`.
 */
export const CHANGE_CALLS = {
  changeState: { input: Work, output: ChangeState },
  /** `tree` and `head` are those of the `ChangeState` that was reviewed. Refused if either has moved. */
  commitChanges: {
    input: Work.extend({ tree: GitId, head: GitId.nullable(), message: z.string().trim().min(1).max(20_000) }),
    output: z.object({ commit: GitId, branch: z.string() }),
  },
  /** Never by force. Refused if the branch is no longer at `head`. */
  pushChanges: { input: Work.extend({ head: GitId }), output: z.object({ branch: z.string(), remote: z.string() }) },
  /** Pushes first. With `opened` false, `url` is the host's page on which the person opens it. */
  openPullRequest: {
    input: Work.extend({ head: GitId, title: line(250), body: z.string().max(60_000) }),
    output: z.object({ url: z.url({ protocol: /^https?$/ }), opened: z.boolean() }),
  },
  /** Takes this one run's changes out of the files, all or none, and keeps later ones. It makes no commit. */
  revertRun: { input: Work, output: z.object({ tree: GitId, fileCount: z.int() }) },
} as const;
