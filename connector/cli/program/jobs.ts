import type { Command } from "commander";
import { fallback, forAnyone, programLine, workspace } from "./define";
import { presetOption } from "./policy";

function withJobOptions(command: Command): Command {
  return command
    .option("--sync", "stream the answer, and exit with the job's outcome")
    .option("--timeout <time>", "end the job after this long, as in 90, 30s or 10m")
    .option("--cwd <dir>", "where the agent works (default: here)")
    .addOption(presetOption("--policy", "what it may do unasked"))
    .addOption(fallback())
    .addOption(workspace())
    .option("--local", "keep the job off the server");
}

export function addJobCommands(program: Command): void {
  const starting = (): Promise<typeof import("../commands/run")> => import("../commands/run");
  program.commandsGroup("Jobs:");
  forAnyone(
    withJobOptions(
      program
        .command("run")
        .description("give an agent a job in the background")
        .usage("(--client <type> | --agent <name>) [options] [-- args]")
        .allowExcessArguments()
        .option("-c, --client <type>", "the type of agent, as in claude")
        .option("-a, --agent <name>", "an agent that you created, in place of a type")
        .option("-p, --prompt <text>", "what to do (default: read from stdin)")
        .addOption(programLine()),
    ),
    async () => (await starting()).run,
  );
  forAnyone(
    withJobOptions(
      program
        .command("dispatch")
        .description("start a job from a sentence that may name the agent")
        .argument("<sentence...>", "what to do, and with which type of agent"),
    ),
    async () => (await starting()).dispatch,
  );

  const records = (): Promise<typeof import("../commands/jobs")> => import("../commands/jobs");
  const jobs = program.command("jobs").description("list, read and cancel jobs");
  const onJob = (name: string, description: string): Command =>
    jobs.command(name).description(description).argument("<id>", "the job's id, or its start");
  forAnyone(
    jobs
      .command("list")
      .description("show jobs, newest first")
      .option("--status <status>", "queued, running, completed, failed, timed_out or cancelled")
      .option("--all", "also those that other jobs started, as --json does")
      .option("-n, --limit <count>", "how many (default: 20, or all with --json)"),
    async () => (await records()).list,
  );
  forAnyone(onJob("get", "show a job and its answer"), async () => (await records()).get);
  forAnyone(
    onJob("logs", "show what a job did").option("-f, --follow", "keep printing until it ends"),
    async () => (await records()).logs,
  );
  forAnyone(onJob("cancel", "end a job and all its processes"), async () => (await records()).cancel);
  forAnyone(
    jobs
      .command("cleanup")
      .description("delete finished jobs")
      .option("--max-age <time>", "only those older than this", "24h"),
    async () => (await records()).cleanup,
  );
}
