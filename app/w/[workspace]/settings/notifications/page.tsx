"use client";

import type { ReactNode } from "react";
import { Section } from "../../../../_ui/section";
import { useWorkspace } from "../../_shell/workspace";
import { Push } from "./push";
import { Webhook } from "./webhook";

export default function NotificationsPage(): ReactNode {
  const { isAdmin } = useWorkspace();
  return (
    <>
      <Section title="Push" lead="Hear of what reaches your inbox, in any of your workspaces, while Muster is closed.">
        <Push />
      </Section>
      {isAdmin && (
        <Section
          title="Webhook"
          lead="Posts approvals, questions, mentions and ended runs to Slack, or to any service that takes its format. Only open threads are included."
        >
          <Webhook />
        </Section>
      )}
    </>
  );
}
