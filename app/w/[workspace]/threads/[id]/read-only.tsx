import type { ReactNode } from "react";
import { client } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { Note } from "../../../../_ui/note";
import { toastError } from "../../../../_ui/toast";
import { useWorkspace } from "../../_shell/workspace";
import { useThreadChange } from "../use-thread-change";

/** In place of the composer: why there is none. */
export function ReadOnly({ threadId }: { threadId: string }): ReactNode {
  const { canWrite } = useWorkspace();
  const change = useThreadChange(toastError);
  const restore = (
    <Button
      size="small"
      disabled={change.isPending}
      onClick={() => change.mutate(() => client.threads.update.mutate({ threadId, archived: false }))}
    >
      Restore
    </Button>
  );
  return (
    <div className="pb-5">
      <Note tone="info" action={canWrite && restore}>
        {canWrite
          ? "This thread is archived. Restore it to write here."
          : "As a viewer, you can read along. To write, ask an admin to make you a member."}
      </Note>
    </div>
  );
}
