import { type CallHandlers, type CallInput, GrantView, type SERVER_CALLS, type ServerLevels } from "../protocol";
import { type AllLevels, rehearse } from "../runner/rehearsal";
import type { Runner } from "../runner/runner";
import { configFile } from "../state/config";
import { ConnectorError } from "../state/errors";
import { type Grant, Grants } from "../state/grants";
import type { Home } from "../state/home";
import type { LOCAL_CALLS } from "./local/calls";

/** The server waits ten seconds for a reply. */
const REHEARSAL_BUDGET_MS = 6000;

/** Only for jobs: what a workspace has asked for is answered there, by someone who has signed in. */
export function answerApproval(
  runner: Runner,
  { runId, id, answer, token }: CallInput<typeof LOCAL_CALLS, "answerApproval">,
): null {
  if (token !== undefined) throw new ConnectorError("refused", "An agent cannot approve. Only a person can.");
  const run = runner.get(runId);
  if (!run?.order.job || !run.asks?.awaitsApproval(id)) {
    throw new ConnectorError("conflict", "That approval is no longer open.");
  }
  run.asks.answer(id, { ...answer, by: "the owner, in a terminal" });
  return null;
}

/** What a workspace may ask about the policy. It learns only of what came through its own pairing. */
export function policyCalls(
  home: Home,
  deviceId: string,
): Pick<CallHandlers<typeof SERVER_CALLS>, "listGrants" | "revokeGrant" | "rehearse"> {
  const grants = new Grants(home);
  const isOf = (grant: Grant, localName: string): boolean => grant.deviceId === deviceId && grant.agent === localName;
  return {
    listGrants: ({ localName }) =>
      grants.list().flatMap((grant) => (isOf(grant, localName) ? GrantView.parse(grant) : [])),

    async revokeGrant({ localName, id }) {
      return (await grants.revoke((grant) => grant.id === id && isOf(grant, localName))).length > 0;
    },

    rehearse({ runIds, workspace, agents, draft }) {
      const config = configFile(home).read();
      const asked = new Set(runIds);
      return rehearse(home, config, {
        budgetMs: REHEARSAL_BUDGET_MS,
        levelsFor(start, origin) {
          const agent = agents.find(({ localName }) => localName === origin.agent);
          // A workspace's levels do not reach the jobs that the owner starts on the device.
          if (!agent || origin.job || origin.deviceId !== deviceId || !asked.has(start.id)) return undefined;
          // An automation's presets stand in for its agent's.
          const granted = origin.basis?.hasOwnPreset ? origin.basis.levels?.agent : undefined;
          const under = (levels: ServerLevels): AllLevels => ({
            device: config.policy,
            ...levels,
            ...(granted && { agent: { ...granted, rules: levels.agent?.rules ?? [] } }),
          });
          const now = { agent: agent.rules, workspace };
          return { now: under(now), draft: under({ ...now, ...draft }) };
        },
      });
    },
  };
}
