import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { v4 as uuid } from "uuid";
import { client, type Thread } from "../../../../_lib/api";
import { readStored, store } from "../../../../_lib/stored";
import { ErrorNote } from "../../../../_ui/note";
import { useWorkspace } from "../../_shell/workspace";
import { Composer, useDraftKey } from "./composer";
import { useOutbox } from "./outbox";
import { ProjectPicker } from "./project-picker";
import { titleFrom } from "./title";

/** A composer whose message begins a thread. `greet` names an agent to suggest a first message to. */
export function ThreadStarter({ greet }: { greet?: string }): ReactNode {
  const { me, workspace, base } = useWorkspace();
  const router = useRouter();
  const draftKey = useDraftKey("new");
  const [id] = useState(() => uuid());
  const [project, setProject] = useState<Thread["project"]>(null);
  const outbox = useOutbox(me.user.id, id);

  useEffect(() => {
    if (greet && !readStored(draftKey)) store(draftKey, `@${greet} Hello! What can you help with here?`);
  }, [greet, draftKey]);

  const start = useMutation({
    async mutationFn(text: string) {
      await client.threads.create.mutate({ id, workspace, title: titleFrom(text), projectId: project?.id });
      outbox.send(uuid(), text);
      store(draftKey, "");
      router.push(`${base}/threads/${id}`);
    },
  });

  return (
    <div className="space-y-2.5">
      <Composer draftKey={draftKey} disabled={start.isPending || start.isSuccess} onSend={start.mutate}>
        <ProjectPicker project={project} onChange={setProject} />
      </Composer>
      <ErrorNote error={start.error} />
    </div>
  );
}
