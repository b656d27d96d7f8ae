import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { CATALOG } from "../../catalog";
import { daemonStatus } from "../../daemon/local/client";
import { locateClient } from "../../install/clients";
import { canPrompt, followJob } from "../../jobs/approval-prompt";
import { chooseClient } from "../../jobs/choose-client";
import { JobRecords } from "../../jobs/records";
import { submitJob, type Worker } from "../../jobs/submit";
import { configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import { parseDuration, parsePreset, splitCommand } from "../arguments";
import type { Invocation } from "../invocation";
import { printEvents } from "../job-output";
import { colors } from "../terminal";

interface JobFlags {
  sync?: boolean;
  timeout?: string;
  cwd?: string;
  fallback?: string[];
  workspace?: string;
  local?: boolean;
  policy?: string;
  command?: string;
}

async function start(
  { home, terminal, passedOn, options }: Invocation<JobFlags>,
  worker: Worker,
  prompt: string,
): Promise<void> {
  const { cwd, fallback, workspace, local, timeout } = options;
  const id = await submitJob(
    home,
    worker,
    prompt,
    {
      cwd,
      fallback,
      workspace,
      local,
      args: passedOn,
      command: splitCommand(options.command),
      policy: options.policy === undefined ? undefined : parsePreset("--policy", options.policy),
      timeoutMs: timeout === undefined ? undefined : parseDuration("--timeout", timeout),
    },
    { attended: options.sync && canPrompt() },
  );
  const records = new JobRecords(home);
  const job = records.find(id);
  if (job.status === "queued") {
    const reason = (await daemonStatus(home))?.runs.find((other) => other.id === id)?.queueReason;
    if (reason) console.error(colors.dim(`Queued. ${reason}`));
  }
  if (!options.sync) {
    terminal.result(job, id);
    if (process.stdout.isTTY && !options.json) {
      console.error(colors.dim(`Follow it: agent-connector jobs logs -f ${id.slice(0, 8)}`));
    }
    return;
  }
  // Only Ctrl-C cancels. A terminal that closes leaves the job running.
  process.once("SIGINT", () => records.cancel(id));
  await (options.json ? finished(Readable.from(followJob(home, id, true)).resume()) : printEvents(home, id, true));
  terminal.result(options.json && records.details(id));
  process.exitCode = records.get(id)?.exitCode ?? 1;
}

function workerOf(client: string | undefined, agent: string | undefined): Worker {
  if (client !== undefined && agent === undefined) return { client };
  if (agent !== undefined && client === undefined) return { agent };
  throw new ConnectorError("usage", "Say who is to do it, with either --client TYPE or --agent NAME.");
}

export async function run(
  invocation: Invocation<JobFlags & { client?: string; agent?: string; prompt?: string }>,
): Promise<void> {
  const { client, agent, prompt } = invocation.options;
  if (invocation.args.length > 0) {
    throw new ConnectorError("usage", 'Put the prompt in --prompt "...", and arguments for the client after --');
  }
  const worker = workerOf(client, agent);
  if (prompt === undefined && process.stdin.isTTY) {
    throw new ConnectorError("usage", 'Say what to do, with --prompt "..." or on stdin.');
  }
  await start(invocation, worker, prompt === undefined || prompt === "-" ? await text(process.stdin) : prompt);
}

export async function dispatch(invocation: Invocation<JobFlags>): Promise<void> {
  const { home, args } = invocation;
  const config = configFile(home).read();
  const sentence = args.join(" ");
  const programs = CATALOG.filter(({ bin }) => bin);
  const installed = programs.filter((entry) => locateClient(home, config, entry));
  const client = chooseClient(
    sentence,
    programs.map(({ type }) => type),
    installed.map(({ type }) => type),
  );
  if (!client) throw new ConnectorError("agent_missing", "No agent is installed. Run: agent-connector install codex");
  await start(invocation, { client }, sentence);
}
