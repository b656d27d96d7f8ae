import { openAsBlob, statSync } from "node:fs";
import { basename } from "node:path";
import mime from "mime/lite";
import { isAgentPlaneTool } from "../../agentplane/tools";
import { decide } from "../../policy/decide";
import { locate } from "../../policy/paths";
import type { Policy } from "../../policy/policy";
import { MAX_FILE_BYTES, type WorkspaceToolName } from "../../protocol";
import type { Run } from "../../runner/run";
import { ConnectorError, validated } from "../../state/errors";
import { TOOLS } from "./definitions";

/** Nobody is asked about this tool, so it takes only a file that could be read unasked under any preset. */
function fileToAttach(policy: Policy, path: string): string {
  const real = locate(policy.root, path);
  if (!real || decide([{ type: "read", path: real }], { ...policy, preset: "ask" }).action !== "allow") {
    throw new ConnectorError(
      "refused",
      `Only files within ${policy.root} can be attached, and none that may hold keys.`,
    );
  }
  const stats = statSync(real, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new ConnectorError("not_found", `${path} is not a file.`);
  if (stats.size > MAX_FILE_BYTES) {
    throw new ConnectorError("refused", `A file may be at most ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  }
  return real;
}

/** Does what the agent of a run asks of a workspace tool. The server decides what that agent may do. */
export async function useTool(
  run: Run | undefined,
  name: WorkspaceToolName,
  input: unknown,
  hungUp?: AbortSignal,
): Promise<unknown> {
  if (isAgentPlaneTool(name)) {
    if (run?.planeTools) return run.planeTools.useTool(name, input, hungUp);
    throw new ConnectorError("refused", "AgentPlane's tools work only during an agent's turn.");
  }
  const thread = run?.order.thread;
  if (!thread || !run.policy || !run.redactor) {
    throw new ConnectorError("refused", "The workspace tools work only during a turn in a thread.");
  }
  switch (name) {
    case "read_history": {
      const { items, nextCursor } = await thread.readHistory(validated(TOOLS[name].input, input));
      const messages = items.flatMap(({ kind, seq, speaker, createdAt, text, files }) =>
        kind === "chat" ? { seq, from: speaker, at: createdAt, text, files: files.length > 0 ? files : undefined } : [],
      );
      return { messages, before: nextCursor };
    }
    case "search":
      return thread.search(validated(TOOLS[name].input, input).query);
    case "get_file":
      return { path: await thread.fetchFile(validated(TOOLS[name].input, input).id) };
    case "post":
      await thread.post({ text: run.redactor.scrub(validated(TOOLS[name].input, input).text) });
      return { posted: true };
    case "attach": {
      const path = fileToAttach(run.policy, validated(TOOLS[name].input, input).path);
      const content = await openAsBlob(path, { type: mime.getType(path) ?? "application/octet-stream" });
      await thread.post({ file: { name: basename(path), content } });
      return { attached: basename(path) };
    }
  }
}
