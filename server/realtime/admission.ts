import type { Namespace, Socket } from "socket.io";
import type { Services } from "../platform/context";

export type Admission<Who> = { actor: Who } | { refusal: { message: string } };

/** Lets into a namespace those whom `admit` identifies. The others get its refusal as their error's `data`. */
export function onAdmitted<Who>(
  { log }: Services,
  namespace: Namespace,
  admit: (socket: Socket) => Promise<Admission<Who>>,
  serve: (socket: Socket, actor: Who) => void,
): void {
  const admitted = new WeakMap<Socket, Who>();
  namespace.use((socket, next) => {
    admit(socket).then(
      (verdict) => {
        if ("actor" in verdict) admitted.set(socket, verdict.actor);
        next(
          "actor" in verdict ? undefined : Object.assign(new Error(verdict.refusal.message), { data: verdict.refusal }),
        );
      },
      (error: unknown) => {
        log.error(error, "A connection could not be checked");
        // After a closed transport the client tries again; after a refusal it would not.
        socket.conn.close();
      },
    );
  });
  namespace.on("connection", (socket) => {
    const actor = admitted.get(socket);
    if (actor) serve(socket, actor);
  });
}
