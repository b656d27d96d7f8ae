import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { v4 as uuid } from "uuid";
import { client, type Inputs, type Thread } from "../../../../_lib/api";
import { readStored, store } from "../../../../_lib/stored";
import { ErrorNote } from "../../../../_ui/note";
import { useWorkspace } from "../../_shell/workspace";
import { Composer, useDraftKey } from "./composer";
import { useOutbox } from "./outbox";
import { ProjectPicker } from "./project-picker";
import { titleFrom } from "./title";
import { refusalOf } from "./upload";
import { useUploads } from "./use-uploads";

export type ThreadSetup = Pick<Inputs["threads"]["create"], "private" | "userIds" | "agentId">;

/** A composer whose message begins a thread. `greet` names an agent to suggest a first message to. */
export function ThreadStarter({ greet, setup }: { greet?: string; setup?: ThreadSetup }): ReactNode {
  const { me, workspace, base } = useWorkspace();
  const router = useRouter();
  const draftKey = useDraftKey("new");
  const [id] = useState(() => uuid());
  const [project, setProject] = useState<Thread["project"]>(null);
  const outbox = useOutbox(me.user.id, id);
  const uploads = useUploads(id, { atOnce: false });

  useEffect(() => {
    if (greet && !readStored(draftKey)) store(draftKey, `@${greet} Hello! What can you help with here?`);
  }, [greet, draftKey]);

  const start = useMutation({
    async mutationFn(text: string) {
      const title = titleFrom(text.trim() || (uploads.all[0]?.file.name ?? ""));
      await client.threads.create.mutate({ id, workspace, title, projectId: project?.id, ...setup });
      const files = await uploads.sendAll().catch(async (error: unknown) => {
        // The next try may have another title, or other readers.
        await client.threads.delete.mutate({ threadId: id });
        throw error;
      });
      outbox.send({ id: uuid(), text, files });
      store(draftKey, "");
      router.push(`${base}/threads/${id}`);
    },
  });

  return (
    <div className="space-y-2.5">
      <Composer
        draftKey={draftKey}
        uploads={uploads}
        readers={setup?.private ? setup.userIds : undefined}
        disabled={start.isPending || start.isSuccess || uploads.all.some(({ file }) => refusalOf(file))}
        onSend={start.mutate}
      >
        <ProjectPicker project={project} onChange={setProject} />
      </Composer>
      <ErrorNote error={start.error} />
    </div>
  );
}
