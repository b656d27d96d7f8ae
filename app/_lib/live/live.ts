import type { Change } from "@muster/connector/protocol";
import type { QueryKey } from "@tanstack/react-query";
import { api, client, queryClient } from "../api";
import { Connection } from "./connection";
import { createRefresher } from "./refresher";
import { RunStore } from "./run-store";
import { lastSeqOf, timelineKey, type Revision, type Timeline } from "./timeline";
import { forgetTypists, noteTypist } from "./typists";

const REFRESH_PAUSE_MS = 50;
/** A tree may have thousands of runs, and change many times a second. */
const TREE_PAUSE_MS = 1000;
const EVERYTHING: QueryKey = [];
const AUTOMATIONS = [
  api.triggers.list.pathKey(),
  api.triggers.firings.pathKey(),
  api.workflows.pathKey(),
  api.autopilots.list.pathKey(),
];

export const refresh = createRefresher(queryClient, REFRESH_PAUSE_MS);
const refreshTree = createRefresher(queryClient, TREE_PAUSE_MS);

export const runStore = new RunStore({
  async read(runId, afterSeq) {
    const { items } = await client.runs.events.query({ runId, afterSeq, patches: false });
    return { firstSeq: afterSeq + 1, events: items };
  },
  nextFrame: (callback) => requestAnimationFrame(callback),
});

/** Every edit and deletion that this tab has heard of, or may have missed. */
export const revisions: Revision[] = [];

function affectedBy(change: Change): QueryKey[] {
  switch (change.topic) {
    case "devices":
      // A queued run's reason depends on whether its agent is online.
      return [
        api.devices.pathKey(),
        api.agents.pathKey(),
        api.policy.pathKey(),
        api.projects.pathKey(),
        api.changes.state.pathKey(),
        api.runs.pathKey(),
        timelineKey(),
        ...AUTOMATIONS,
      ];
    case "people":
      return [api.members.pathKey(), api.invites.pathKey(), api.accounts.pathKey(), ...AUTOMATIONS];
    case "inbox":
      return [api.inbox.pathKey(), api.approvals.pathKey(), api.questions.pathKey(), api.autopilots.digests.pathKey()];
    case "threads":
      return [api.threads.pathKey(), api.triggers.list.pathKey()];
    case "rounds":
      return [api.autopilots.pathKey()];
    case "triggers":
      return [api.triggers.pathKey()];
    case "changes":
      return [
        api.changes.pathKey(),
        ...(change.threadId ? [api.threads.get.queryKey({ threadId: change.threadId })] : []),
      ];
    case "messages":
      return [timelineKey(change.threadId), api.threads.list.pathKey()];
    case "run":
      return [
        api.runs.get.queryKey({ runId: change.runId }),
        api.runs.list.pathKey(),
        api.autopilots.rounds.pathKey(),
        api.autopilots.round.pathKey(),
        api.devices.pathKey(),
        ...AUTOMATIONS,
        ...(change.threadId ? [timelineKey(change.threadId), api.threads.list.pathKey()] : []),
      ];
  }
}

export const connection = new Connection({
  events: (batch) => runStore.receive(batch),
  change(change) {
    if (change.topic === "messages") {
      if (change.revisedSeq) revisions.push({ threadId: change.threadId, seq: change.revisedSeq });
      else forgetTypists(change.threadId);
    }
    for (const key of affectedBy(change)) void refresh(key);
    if (change.topic === "run") void refreshTree(api.runs.tree.pathKey());
  },
  typing: noteTypist,
  unsure() {
    revisions.push({ seq: 0 });
    void refresh(EVERYTHING);
  },
  latest({ threads, runs }) {
    for (const [runId, lastSeq] of Object.entries(runs)) void runStore.catchUp(runId, lastSeq);
    for (const [threadId, lastSeq] of Object.entries(threads)) {
      const known = queryClient.getQueryData<Timeline>(timelineKey(threadId));
      if (known && lastSeqOf(known) < lastSeq) void refresh(timelineKey(threadId));
    }
  },
});
