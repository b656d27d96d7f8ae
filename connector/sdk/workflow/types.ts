import type { InvokeOptions, RunResult, Schema, ThinkRequest, Thought } from "../calls/types";

export interface WorkflowOptions<Input = unknown> {
  /** Starts over, as `--fresh` on the command line does. */
  fresh?: boolean;
  /** What `w.input` is when neither `--input` nor the workspace gives one. */
  input?: Input;
  /** The workspace that shows it. By default, the first that the device was paired with. */
  workspace?: string;
  /** Keeps it off every server. */
  local?: boolean;
}

export interface MapOptions {
  /** How many items are under way at once. Four by default. */
  concurrency?: number;
  /** Names its progress. A map with another label is another map, and replays nothing of this one. */
  label?: string;
}

export interface StepOptions {
  /** What the result depends on, besides the step's key and code. When it changes, the step runs again. */
  input?: unknown;
}

export interface Approval {
  /** The person's name. */
  by: string | undefined;
  note: string | undefined;
}

type Success<Result> = Extract<Result, { ok: true }>;

/** Each call that completed in an earlier attempt returns its result at once. All but `step` fail with a `StepError`. */
export interface Workflow<Input = unknown> {
  readonly runId: string;
  /** JSON from `--input`, a schedule or a webhook. Its type is the script's claim, and is not checked. */
  readonly input: Input | undefined;
  /** Aborts when the workflow is stopped. */
  readonly signal: AbortSignal;
  /** `workflows/NAME/state`, for what one execution leaves to the next. */
  readonly stateDir: string;
  /** `workflows/NAME/results`. */
  readonly resultsDir: string;
  /** Has an agent do something, and waits for it. `key` tells it from other calls that ask the same. */
  invoke<Output = string>(
    message: string,
    options?: InvokeOptions & { schema?: Schema<Output> },
  ): Promise<Success<RunResult<Output>>>;
  think<Output = unknown>(request: string | ThinkRequest<Output>): Promise<Success<Thought<Output>>>;
  /** Runs any code, and keeps its result as JSON. If it is interrupted, it runs again. */
  step<Value>(key: string, code: () => Value | Promise<Value>, options?: StepOptions): Promise<Value>;
  /** Results are in the order of the items. After an error no item starts, and those under way finish. */
  map<Item, Value>(
    items: Iterable<Item>,
    each: (item: Item, index: number) => Value | Promise<Value>,
    options?: MapOptions,
  ): Promise<Value[]>;
  /** Waits for a person to allow it. A denial throws, as does silence for 24 hours. */
  approve(message: string, options?: { details?: string }): Promise<Approval>;
  /** Shows a line in the terminal and on the run's page. */
  log(text: string): void;
}
