import { createReadStream, fstatSync } from "node:fs";
import { setImmediate as nextTask } from "node:timers/promises";
import { readJsonLines } from "../platform/json-lines";
import { judge } from "../policy/judge";
import type { Policy } from "../policy/policy";
import {
  clip,
  emptyRehearsal,
  MAX_REHEARSAL_CHANGES,
  type Rehearsal,
  REHEARSAL_MS,
  type Rules,
  type ServerLevels,
  type Terms,
  type ToolCall,
} from "../protocol";
import type { Config } from "../state/config";
import type { Home } from "../state/home";
import { JournalFiles, parseEvent } from "./journal/files";
import type { StartRecord } from "./journal/journal";
import { policyFor, termsFor } from "./terms";

export type AllLevels = ServerLevels & { device: Rules };

interface Trial {
  budgetMs?: number;
  /** `origin` is the run itself, or the first of those that led to it. Undefined leaves the run out. */
  levelsFor(start: StartRecord, origin: StartRecord): Record<"now" | "draft", AllLevels> | undefined;
}

const MAX_CALL_CHARS = 300;
/** Quotes within a string are escaped, so only an event's own type matches. Most lines are never parsed. */
const OF_INTEREST = /"type":"(prompt|tool_call)"/;

/** Newest first. */
function recentStarts(journals: JournalFiles): StartRecord[] {
  const since = Date.now() - REHEARSAL_MS;
  return [...new Set([...journals.ids("open"), ...journals.ids("done")])]
    .filter((id) => journals.read(id, (fd) => fstatSync(fd).mtimeMs > since))
    .flatMap((id) => journals.outline(id)?.start ?? [])
    .sort((a, b) => b.at - a.at);
}

/** A run's calls, each in its last form, and the folder that they were made in. */
async function callsOf(journals: JournalFiles, start: StartRecord): Promise<{ cwd?: string; calls: ToolCall[] }> {
  const fd = journals.open(start.id);
  if (fd === undefined) return { calls: [] };
  const calls = new Map<string, ToolCall>();
  let cwd = start.job?.cwd;
  for await (const line of readJsonLines(createReadStream("", { fd }))) {
    const event = OF_INTEREST.test(line) ? parseEvent(line) : undefined;
    if (event?.type === "prompt") cwd = event.cwd;
    if (event?.type === "tool_call") calls.set(event.call.id, event.call);
  }
  return { cwd, calls: [...calls.values()] };
}

function tally(result: Rehearsal, runId: string, call: ToolCall, now: Policy, draft: Policy): void {
  const from = judge(call, now).action;
  const { action: to, reason } = judge(call, draft);
  result.now[from]++;
  result.draft[to]++;
  if (from === to) return;
  result.changed++;
  const text = clip(call.command ?? call.title, MAX_CALL_CHARS);
  const same = result.changes.find((change) => change.call === text && change.from === from && change.to === to);
  if (same) same.times++;
  else if (result.changes.length < MAX_REHEARSAL_CHANGES) {
    result.changes.push({ runId, call: text, from, to, reason, times: 1 });
  }
}

/** Puts the past week's tool calls to the one decision function twice: under the present rules, and under a draft. */
export async function rehearse(home: Home, config: Config, trial: Trial): Promise<Rehearsal> {
  const deadline = performance.now() + (trial.budgetMs ?? Infinity);
  const journals = new JournalFiles(home);
  const originOf = (start: StartRecord): StartRecord => {
    const parent = start.job?.parentId ? journals.outline(start.job.parentId)?.start : undefined;
    return parent ? originOf(parent) : start;
  };

  const places = new Map<string, Policy>();
  const policyIn = (root: string, terms: Terms): Policy => {
    const place = places.get(root) ?? { ...policyFor(home, config, terms, root), readable: [home.filesFolder] };
    places.set(root, place);
    return { ...place, ...terms };
  };

  const result = emptyRehearsal();
  for (const start of recentStarts(journals)) {
    const origin = originOf(start);
    const levels = trial.levelsFor(start, origin);
    if (!levels) continue;
    const { cwd, calls } = await callsOf(journals, start);
    if (cwd === undefined || calls.length === 0) continue;
    const under = ({ device, ...levels }: AllLevels): Policy => {
      // A job of the owner's has the preset that it was given. What a workspace asked for follows the levels.
      const job = origin.job && { preset: start.basis?.preset };
      const byOwner = origin.basis?.byOwner ?? true;
      return policyIn(cwd, termsFor({ ...config, policy: device }, job, { levels, byOwner }));
    };
    const now = under(levels.now);
    const draft = under(levels.draft);
    result.runs++;
    for (const call of calls.reverse()) {
      if (performance.now() > deadline) return { ...result, complete: false };
      tally(result, start.id, call, now, draft);
      // The daemon has runs to serve meanwhile.
      await nextTask();
    }
  }
  return result;
}
