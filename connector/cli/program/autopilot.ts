import { type Command, Option } from "commander";
import { forAnyone, forOwner, workspace } from "./define";
import { note } from "./help";

const EXIT_CODES = note("Exit codes", "0 done   1 failed   2 config   3 token   4 paused   5 no CLI");

const cliOrder = (): Option =>
  new Option("--cli-order <names>", "the CLIs to try, as in codex,gemini,open-code,claude").argParser((names) =>
    names.split(/[\s,]+/).filter(Boolean),
  );
const tokenEnv = (): Option =>
  new Option("--token-env <name>", "the variable with the git token (default: GITHUB_TOKEN)");

export function addAutopilotCommands(program: Command): void {
  const autopilot = program
    .command("autopilot")
    .description("have agents work on a repository unattended, in rounds")
    .addHelpText("afterAll", EXIT_CODES);
  const onFolder = (name: string, description: string): Command =>
    autopilot
      .command(name)
      .description(description)
      .option("--config <file>", "the config, or its folder (default: autopilot.json)");
  const running = (): Promise<typeof import("../commands/autopilot/run")> => import("../commands/autopilot/run");

  forOwner(
    autopilot
      .command("deploy")
      .description("create a folder with an autopilot's config")
      .requiredOption("--output-dir <dir>", "the folder to create (required)")
      .requiredOption("--repo-url <url>", "the repository's address or path (required)")
      .option("--task-requirement <text>", "the standing task, given to the agent in every round")
      .addOption(
        new Option("--config-profile <profile>", "with production, a round must change code").choices([
          "default",
          "production",
        ]),
      )
      .option("--project-name <name>", "for prompts and commits (default: the repository's name)")
      .option("--caller-name <name>", "on whose behalf the work is done")
      .addOption(cliOrder())
      .option("--require-code-changes", "reject a round that changes nothing")
      .option("--force-reinit", "run each CLI's init again at every start")
      .option("--git-user-name <name>", "the name of the commits' author")
      .option("--git-user-email <address>", "the email of the commits' author")
      .option("--branch <name>", "where rounds push (default: dev)")
      .option("--init-env", "create .env, with a line for the git token")
      .option("--token", "ask for the git token, or read it from stdin, and write it to .env")
      .addOption(tokenEnv())
      .option("--auto-disable-missing-clis", "switch off the CLIs that are not installed")
      .option("--run-doctor", "run the doctor afterwards")
      .option("--doctor-after-deploy", "another name for --run-doctor")
      .option("--run-once", "run one round afterwards")
      .option("--force", "replace a config that exists")
      // Commander would repeat the argument, which may be the token.
      .allowExcessArguments(),
    async () => (await import("../commands/autopilot/deploy")).deploy,
  );
  forOwner(
    onFolder("doctor", "check the config, the token, the remote, the CLIs and the tests").addOption(tokenEnv()),
    async () => (await import("../commands/autopilot/doctor")).doctor,
  );
  forOwner(
    onFolder("run", "start the loop, and follow it")
      .addOption(new Option("--once", "run one round"))
      .addOption(cliOrder())
      .addOption(new Option("--only-cli <name>", "use this CLI alone").conflicts("cliOrder"))
      .option("--interactive-cli <name>", "open this CLI's own interface here, with the round's prompt")
      .option("--interactive-max-turns <count>", "how many attempts use that interface", "3")
      .addOption(tokenEnv())
      .addOption(new Option("--detach", "return at once, and leave it to the daemon").conflicts("interactiveCli"))
      .addOption(workspace())
      .addOption(new Option("--local", "keep it off the server").conflicts("workspace")),
    async () => (await running()).run,
  );
  forOwner(onFolder("pause", "stop the round at work, and start no other"), async () => (await running()).pause);
  forOwner(
    onFolder("resume", "go on after a pause")
      .option("--accept", "push the held round, which is otherwise dropped")
      .addOption(new Option("--drop", "give up the work that waits to be pushed").conflicts("accept")),
    async () => (await running()).resume,
  );
  forAnyone(
    autopilot.command("status").description("show this device's autopilots, and what each is doing"),
    async () => (await import("../commands/autopilot/status")).status,
  );
  forAnyone(
    onFolder("summary", "show what the rounds came to")
      .option("--log-dir <dir>", "the logs to read (default: those beside the config)")
      .option("--tail-rounds <count>", "how many of the latest rounds to list", "10"),
    async () => (await import("../commands/autopilot/summary")).summary,
  );
  forOwner(
    autopilot
      .command("install-skill")
      .description("teach your agents to set up and watch an autopilot")
      .option("--force", "replace a skill of the same name"),
    async () => (await import("../commands/autopilot/deploy")).installSkill,
  );
}
