import { type Preset, PRESET_SUMMARIES } from "@muster/connector/protocol";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Agent, Outputs } from "../../../../_lib/api";
import { Note } from "../../../../_ui/note";
import { useWorkspace } from "../../_shell/workspace";

const SOURCES = {
  default: "by default",
  device: "set on the device",
  agent: "set for this agent",
  workspace: "limited by the workspace",
};

interface InEffectProps {
  agent: Agent;
  details: Outputs["policy"]["ofAgent"];
  labels: Record<"owner" | "others", string>;
}

export function InEffect({ agent, details, labels }: InEffectProps): ReactNode {
  const { base } = useWorkspace();
  const { enforcement, ruleCounts } = details;
  const summaryOf = (preset: Preset): string =>
    enforcement?.asks === "nothing" ? "It runs, and nothing that it does is checked." : PRESET_SUMMARIES[preset];
  return (
    <>
      <dl className="grid rounded-xl border bg-raised shadow-control max-sm:divide-y sm:grid-cols-2 sm:divide-x">
        {(["owner", "others"] as const).map((whose) => {
          const { preset, level, refused } = details[whose];
          return (
            <div key={whose} className="px-4 py-3">
              <dt className="text-xs text-muted">{labels[whose]}</dt>
              <dd>
                <span className="text-base font-medium">{preset}</span>{" "}
                <span className="text-muted">{SOURCES[level]}</span>
                <p className={`text-xs ${refused ? "text-bad" : "text-soft"}`}>
                  {refused ? "Refused: this program cannot ask. Choose auto, with no rules." : summaryOf(preset)}
                </p>
              </dd>
            </div>
          );
        })}
      </dl>
      <p className="text-xs text-muted">
        Rules add up: {ruleCounts.device} on the device, {ruleCounts.agent} for this agent and {ruleCounts.workspace} in
        the{" "}
        <Link href={`${base}/settings/policy`} className="underline">
          workspace’s policy
        </Link>
        .
      </p>
      {enforcement?.asks === "everything" && (
        <Note tone="info">Every tool call of {agent.name} is put to the policy.</Note>
      )}
      {enforcement?.unasked && (
        <Note tone="warning">
          <span className="font-medium">What {agent.name} cannot be made to ask for.</span> {enforcement.unasked}
        </Note>
      )}
    </>
  );
}
