import { basename } from "node:path";
import { type Likeness, likenessOf } from "../policy/likeness";
import type { Answer, ClaimedRun, EventDraft, GrantScope, Inquiry } from "../protocol";
import { messageOf } from "../state/errors";
import type { Grant, GrantContext, Grants } from "../state/grants";
import type { Asks } from "./asks";
import type { RunOrder } from "./order";
import type { Recorder } from "./recorder";

type Approval = Pick<EventDraft<"approval">, "call" | "cwd" | "reason">;

/** With `grant`, nobody was asked. */
export type Approved = Answer & { grant?: Grant };

/** Nobody reads a longer description before they click. */
const MAX_COVERS_CHARS = 600;

const inFolder = (path: string): Pick<GrantContext, "path" | "project"> => ({ path, project: basename(path) });

/**
 * An automation counts as someone else even if the owner made it: a webhook carries a stranger's words. So does each
 * revision, since what was allowed for one prompt was not allowed for the next.
 */
function askerOf({
  automation,
  byOwner,
  requester,
  passedOnBy = [],
}: ClaimedRun): Pick<GrantContext, "handle" | "requester"> {
  if (automation) {
    return { handle: `${automation.id}/${automation.revision}`, requester: `the automation “${automation.name}”` };
  }
  if (passedOnBy.length > 0) {
    const handle = [requester.handle, ...passedOnBy.toSorted()].join("/");
    return { handle, requester: `${requester.name} by way of a colleague's agent` };
  }
  return byOwner ? { handle: null, requester: null } : { handle: requester.handle, requester: requester.name };
}

/** `folder` is the project's own, also for a run in a worktree. */
export function grantContextOf(order: RunOrder, request: ClaimedRun, folder: string): GrantContext {
  return {
    deviceId: order.deviceId,
    agent: order.agent,
    ...inFolder(folder),
    ...askerOf(request),
    threadId: order.thread?.threadId ?? null,
  };
}

export interface GrantMemory {
  grants: Grants;
  grantContext: GrantContext;
}

interface ApproverOptions extends GrantMemory {
  asks: Asks;
  recorder: Recorder;
  root: () => string | undefined;
  /** A job is meant to work on its own, so it stops only for approvals. */
  takesQuestions: boolean;
}

/** The people who answer for a run and for the jobs that it starts, and what its owner has allowed for good. */
export class Approvers {
  constructor(private readonly options: ApproverOptions) {}

  inquire(inquiry: Inquiry): Promise<Answer> | undefined {
    return this.options.takesQuestions ? this.options.asks.put({ type: "question", ...inquiry }) : undefined;
  }

  /** Asks a person, whatever is remembered. */
  approveOnce(approval: Approval): Promise<Answer> {
    return this.options.asks.put({ type: "approval", ...approval });
  }

  /** Asks a person, unless a grant covers the call. `root` is that of the run which makes the call. */
  async approve(approval: Approval, root: string): Promise<Approved> {
    const { asks, grants } = this.options;
    const like = likenessOf(approval.call, { cwd: approval.cwd, root });
    if (!like || !this.canShow(like)) return this.approveOnce(approval);
    // The owner's script may start jobs in other projects.
    const grantContext = { ...this.options.grantContext, ...(root !== this.options.root() && inFolder(root)) };
    const grant = await this.unlessBroken(() => grants.find(grantContext, like.key));
    if (grant) return { decision: "allow", grant };

    const scopes: GrantScope[] = grantContext.threadId ? ["thread", "project"] : ["project"];
    const offer = { covers: like.covers, project: grantContext.project, requester: grantContext.requester, scopes };
    const answer = await asks.put({ type: "approval", ...approval, offer });
    if (answer.decision === "allow" && answer.remember && scopes.includes(answer.remember)) {
      const threadId = answer.remember === "thread" ? grantContext.threadId : null;
      await this.unlessBroken(() => grants.add({ ...grantContext, threadId }, like));
    }
    return answer;
  }

  /** What holds a secret would be shown as something other than what is remembered. */
  private canShow({ key, covers }: Likeness): boolean {
    return covers.length <= MAX_COVERS_CHARS && this.options.recorder.redactor.scrub(key) === key;
  }

  private async unlessBroken<Result>(use: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await use();
    } catch (error) {
      const text = `Remembered approvals are not available: ${messageOf(error)}`;
      this.options.recorder.record({ type: "notice", level: "warning", text });
      return undefined;
    }
  }
}
