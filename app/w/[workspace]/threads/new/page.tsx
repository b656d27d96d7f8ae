"use client";

import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { COLUMN } from "../../../../_ui/column";
import { Empty } from "../../../../_ui/empty";
import { PageHeader } from "../../_shell/page-frame";
import { ThreadStarter } from "../_composer/thread-starter";

export default function NewThreadPage(): ReactNode {
  return (
    <>
      <PageHeader title="New thread" />
      <div className="flex min-h-0 flex-1 overflow-hidden">
        <Empty icon={MessagesSquare} title="Start a thread">
          Write the first message. An agent answers when you mention it with @, and reads what was said before.
        </Empty>
      </div>
      <div className={`${COLUMN} pb-3 md:pb-5`}>
        <ThreadStarter />
      </div>
    </>
  );
}
