import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { ConnectorError, validated } from "../../state/errors";
import { absoluteRemote, CONFIG_NAME, Folder, repositoryName } from "./folder";
import { AutopilotConfig, configJsonSchema, DEFAULT_CLI_ORDER } from "./schema";

const SCHEMA_NAME = "autopilot.schema.json";

export interface Deployment {
  outputDir: string;
  repoUrl: string;
  configProfile?: "default" | "production";
  projectName?: string;
  callerName?: string;
  taskRequirement?: string;
  cliOrder?: string[];
  requireCodeChanges?: boolean;
  forceReinit?: boolean;
  gitUserName?: string;
  gitUserEmail?: string;
  branch?: string;
  tokenEnv?: string;
  force?: boolean;
}

/** Every key that has a default is spelled out, so that the file shows what can be set. */
export function configFor(wanted: Deployment): AutopilotConfig {
  const isProduction = wanted.configProfile === "production";
  const draft = {
    $schema: `./${SCHEMA_NAME}`,
    repo_url: wanted.repoUrl,
    branch: wanted.branch,
    project_name: wanted.projectName ?? repositoryName(wanted.repoUrl.trim()),
    caller_name: wanted.callerName,
    task_requirement: wanted.taskRequirement,
    token_env: wanted.tokenEnv,
    git_identity: { name: wanted.gitUserName, email: wanted.gitUserEmail },
    cli_tools: (wanted.cliOrder ?? DEFAULT_CLI_ORDER).map((name) => ({ name })),
    init_phase: { force_reinit: wanted.forceReinit },
    require_code_changes: isProduction || wanted.requireCodeChanges,
    require_non_doc_code_changes: isProduction,
  };
  const config = validated(AutopilotConfig, draft, "config");
  if (!wanted.force && existsSync(join(wanted.outputDir, CONFIG_NAME))) {
    const remedy = "Edit it, or replace it with --force, which keeps .env and the logs.";
    throw new ConnectorError("config", `${wanted.outputDir} already has an ${CONFIG_NAME}. ${remedy}`);
  }
  return { ...config, repo_url: absoluteRemote(config.repo_url, process.cwd()) };
}

export async function writeDeployment(outputDir: string, config: AutopilotConfig): Promise<Folder> {
  mkdirSync(outputDir, { recursive: true });
  const folder = new Folder(join(realpathSync.native(outputDir), CONFIG_NAME));
  await writeFileAtomic(join(folder.path, SCHEMA_NAME), `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
  await writeFileAtomic(folder.config.path, `${JSON.stringify(config, null, 2)}\n`);
  const ignoreFile = join(folder.path, ".gitignore");
  if (!existsSync(ignoreFile)) await writeFileAtomic(ignoreFile, ".env\nlogs/\nautopilot.state.json\n");
  return folder;
}
