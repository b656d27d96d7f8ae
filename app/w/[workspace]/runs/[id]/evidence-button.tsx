import { useMutation } from "@tanstack/react-query";
import { FileBadge } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "../../../../_lib/api";
import { saveFile } from "../../../../_lib/save-file";
import { IconButton } from "../../../../_ui/button";
import { toastError } from "../../../../_ui/toast";

export function EvidenceButton({ runId }: { runId: string }): ReactNode {
  const save = useMutation({
    mutationFn: () => client.runs.evidence.query({ runId }),
    onSuccess: (evidence) =>
      saveFile(`evidence-${runId}.json`, "application/json", [JSON.stringify(evidence, null, 2), "\n"]),
    onError: toastError,
  });
  return (
    <IconButton icon={FileBadge} label="Export evidence" disabled={save.isPending} onClick={() => save.mutate()} />
  );
}
