import type { ReactNode } from "react";
import type { Agent } from "../../../_lib/api";
import { Presence } from "../../../_ui/presence";

export function AgentPresence({ agent }: { agent: Agent }): ReactNode {
  return <Presence online={agent.online}>{agent.enabled ? undefined : "Stopped"}</Presence>;
}
