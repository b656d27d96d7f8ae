import { useMutation } from "@tanstack/react-query";
import { MessageSquare } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { toastError } from "../../../../_ui/toast";
import { useWorkspace } from "../../_shell/workspace";

/** Opens one's direct messages with a person or an agent. */
export function MessageButton({ name, to }: { name: string; to: { userId: string } | { agentId: string } }): ReactNode {
  const { workspace, base } = useWorkspace();
  const router = useRouter();
  const open = useMutation(
    api.threads.openDirect.mutationOptions({
      onSuccess: ({ id }) => router.push(`${base}/threads/${id}`),
      onError: toastError,
    }),
  );
  return (
    <Button
      size="small"
      aria-label={`Message ${name}`}
      disabled={open.isPending}
      onClick={() => open.mutate({ workspace, ...to })}
    >
      <MessageSquare /> Message
    </Button>
  );
}
