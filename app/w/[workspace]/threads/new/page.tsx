"use client";

import { useState, type ReactNode } from "react";
import { COLUMN } from "../../../../_ui/column";
import { SelectField } from "../../../../_ui/field";
import { Segmented } from "../../../../_ui/segmented";
import { PageHeader } from "../../_shell/page-frame";
import { useAgents } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { ThreadStarter } from "../_composer/thread-starter";
import { THREAD_KINDS } from "../kinds";
import { PeoplePicker } from "../people-picker";
import { ViewersOnlyRead } from "../viewers-only-read";

const KINDS = (["open", "private"] as const).map((id) => ({ id, ...THREAD_KINDS[id] }));

export default function NewThreadPage(): ReactNode {
  const { canWrite } = useWorkspace();
  return (
    <>
      <PageHeader title="New thread" />
      {canWrite ? <NewThread /> : <ViewersOnlyRead />}
    </>
  );
}

function NewThread(): ReactNode {
  const agents = useAgents().data?.filter(({ canUse }) => canUse) ?? [];
  const [kind, setKind] = useState("open");
  const [userIds, setUserIds] = useState<string[]>([]);
  const [agentId, setAgentId] = useState("");
  const isPrivate = kind === "private";
  return (
    <>
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto grid max-w-sm grid-cols-1 gap-5 px-4 pt-[min(14dvh,8rem)] pb-6">
          <div>
            <h2 className="text-[0.9375rem] font-semibold">Start a thread</h2>
            <p className="mt-1 text-muted">
              Write the first message. An agent answers when you mention it with @, and reads what was said before.
            </p>
          </div>
          <div className="space-y-1.5">
            <Segmented label="Who can read it" choices={KINDS} value={kind} onChange={setKind} />
            <p className="text-xs text-muted">
              {isPrivate ? "Only you and the people you pick can read it." : "Everyone in the workspace can read it."}
            </p>
            {isPrivate && <PeoplePicker userIds={userIds} onChange={setUserIds} />}
          </div>
          {agents.length > 0 && (
            <SelectField
              label="With an agent"
              hint="It answers without being mentioned."
              value={agentId}
              onChange={({ target }) => setAgentId(target.value)}
            >
              <option value="">None</option>
              {agents.map(({ id, name }) => (
                <option key={id} value={id}>
                  @{name}
                </option>
              ))}
            </SelectField>
          )}
        </div>
      </div>
      <div className={`${COLUMN} pb-5`}>
        <ThreadStarter
          setup={{ private: isPrivate, userIds: isPrivate ? userIds : [], agentId: agentId || undefined }}
        />
      </div>
    </>
  );
}
