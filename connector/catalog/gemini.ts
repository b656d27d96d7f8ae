import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { RunFailure } from "../drivers/failure";
import type { CatalogEntry } from "./entry";

/**
 * Over ACP, Gemini cannot ask for a sub-agent's calls and leaves plan mode without asking, so it gets neither. The
 * `argsPattern` switches off its list of shell commands that run unasked as known to be safe.
 */
const POLICY = `[[rule]]
toolName = ["invoke_agent", "enter_plan_mode", "exit_plan_mode"]
decision = "deny"
priority = 999

[[rule]]
toolName = "*"
argsPattern = ".*"
decision = "ask_user"
priority = 998
`;

export const gemini: CatalogEntry = {
  type: "gemini",
  title: "Gemini CLI",
  bin: "gemini",
  async driver(launch, signal) {
    const { startAcp } = await import("../drivers/acp/driver");
    const { geminiDialect } = await import("../drivers/acp/gemini");
    return startAcp(launch, signal, geminiDialect);
  },
  async program({ env, stateDir }) {
    const policy = join(stateDir, "policy.toml");
    if (policy.includes(",")) {
      const message = `Gemini CLI splits paths at commas, so it cannot read ${policy}.`;
      throw new RunFailure("policy", message, "Set AGENT_CONNECTOR_HOME to a folder without one.");
    }
    await mkdir(stateDir, { recursive: true, mode: 0o700 });
    await writeFileAtomic(policy, POLICY, { fsync: false });
    return {
      command: "gemini",
      // Gemini ignores `--admin-policy` on a machine with system policies, and `--policy` ranks next.
      args: ["--acp", "--approval-mode=default", `--admin-policy=${policy}`, `--policy=${policy}`],
      // The owner chose the folder, and in an untrusted one Gemini starts no MCP server. Relaunching costs a process.
      env: { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true", ...env },
    };
  },
};
