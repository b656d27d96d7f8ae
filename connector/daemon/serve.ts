import { terminalHandlers } from "../autopilot/handlers";
import { createResponder } from "../protocol";
import { messageOf } from "../state/errors";
import type { Home } from "../state/home";
import { answerApproval } from "./approvals";
import { Daemon } from "./daemon";
import { LOCAL_CALLS } from "./local/calls";
import { serveLocally } from "./local/server";
import { openLog } from "./log";
import { useTool } from "./tools/use-tool";

interface RunningDaemon {
  stop(): Promise<void>;
}

/** Runs the home's daemon in this process. `onStopped` follows a stop, whoever asked for it. */
export async function serveDaemon(home: Home, onStopped: () => void): Promise<RunningDaemon> {
  const { log, close: closeLog } = openLog(home);
  const daemon = new Daemon(home, log);
  let stopping: Promise<void> | undefined;

  async function shutDown(): Promise<void> {
    await daemon.stop();
    release();
    log("Stopped.");
    await closeLog();
    // Later than the reply to whoever asked.
    setImmediate(onStopped);
  }
  const stop = (): Promise<void> => (stopping ??= shutDown());

  const respond = createResponder(
    LOCAL_CALLS,
    {
      ...daemon.driven.handlers,
      ...terminalHandlers(daemon.autopilots),
      status: () => daemon.status(),
      async reload({ discover }) {
        await daemon.reload(discover);
        return daemon.status();
      },
      submitJob: (submission, hungUp) => daemon.submitJob(submission, hungUp),
      followRun: ({ id, offset }) => daemon.followers.follow(id, offset),
      answerApproval: (input) => answerApproval(daemon.runner, input),
      stop: () => stop().then(() => null),
      useTool: ({ token, name, input }, hungUp) => useTool(daemon.runner.withToken(token), name, input, hungUp),
      tidyWorktrees: () => daemon.tidyWorktrees(0),
      releaseConversation: ({ key }) => daemon.releaseConversation(key),
    },
    (error) => {
      log(`A local request failed: ${messageOf(error)}`);
    },
  );
  // Requests wait until what the last daemon left behind has been cleared up.
  const started: Promise<() => void> = serveLocally(home, (...request) => started.then(() => respond(...request))).then(
    async (release) => {
      log(`Started, as process ${process.pid}.`);
      await daemon.start();
      return release;
    },
  );
  const release = await started;
  return { stop };
}
