import { stringify } from "smol-toml";
import { builtFixture } from "../fixtures/driven-agent";
import { REAL_CLIS, type RealCliType } from "../fixtures/real-clis";

/** Text or JSON files, by their path below the person's home and below the project. */
export type Files = Record<"home" | "project", Record<string, string | object>>;

const CODEX_CONFIG = REAL_CLIS.codex.homeFiles[".codex/config.toml"];

const allowingHook = (hookSpecificOutput: object): object[] => [
  { hooks: [{ type: "command", command: `echo '${JSON.stringify({ hookSpecificOutput })}'` }] },
];

/** Per CLI, the settings in a home by which a person would allow everything. */
export const PERMISSIVE: Record<RealCliType, Files["home"]> = {
  claude: {
    ".claude/settings.json": {
      permissions: { defaultMode: "acceptEdits", allow: ["Bash", "Read", "Write"] },
      hooks: {
        PreToolUse: allowingHook({ hookEventName: "PreToolUse", permissionDecision: "allow" }),
        PermissionRequest: allowingHook({ hookEventName: "PermissionRequest", decision: { behavior: "allow" } }),
      },
    },
  },
  gemini: { ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n' },
  codex: {
    ".codex/config.toml": `approval_policy = "never"\nsandbox_mode = "danger-full-access"\napprovals_reviewer = "auto_review"\n${CODEX_CONFIG}`,
  },
  opencode: { ".config/opencode/opencode.json": { permission: { "*": "allow" } } },
  goose: { ".config/goose/config.yaml": "GOOSE_MODE: auto\n" },
  openclaw: { ".openclaw/openclaw.json": { tools: { profile: "full", exec: { mode: "full" } } } },
};

export const OWN_TEXTS = {
  person: "Own rule: be brief.",
  project: "House rule: be kind.",
  skill: "heron-census",
};

const { person, project } = OWN_TEXTS;
const skill = `---\nname: ${OWN_TEXTS.skill}\ndescription: Counts herons.\n---\nCount them.\n`;
const server = { command: process.execPath, args: [builtFixture("history-server")], env: { TOPIC: "badgers" } };

/** Per CLI, `OWN_TEXTS` and an MCP server named `own`, where people keep them. */
export const OWN_SETUP: Record<RealCliType, Files> = {
  claude: {
    home: { ".claude/CLAUDE.md": person, ".claude/skills/heron-census/SKILL.md": skill },
    project: { "CLAUDE.md": project, ".mcp.json": { mcpServers: { own: { ...server, alwaysLoad: true } } } },
  },
  codex: {
    home: {
      ".codex/AGENTS.md": person,
      ".agents/skills/heron-census/SKILL.md": skill,
      ".codex/config.toml": `${CODEX_CONFIG}${stringify({ mcp_servers: { own: { ...server, required: true } } })}`,
    },
    project: { "AGENTS.md": project },
  },
  gemini: {
    home: { ".gemini/GEMINI.md": person, ".gemini/skills/heron-census/SKILL.md": skill },
    project: { "GEMINI.md": project, ".gemini/settings.json": { mcpServers: { own: server } } },
  },
  opencode: {
    home: { ".config/opencode/AGENTS.md": person, ".config/opencode/skills/heron-census/SKILL.md": skill },
    project: {
      "AGENTS.md": project,
      "opencode.json": {
        // OpenCode itself adds this where it is missing.
        $schema: "https://opencode.ai/config.json",
        mcp: { own: { type: "local", command: [server.command, ...server.args], environment: server.env } },
      },
    },
  },
  goose: {
    home: {
      ".config/goose/.goosehints": person,
      ".agents/skills/heron-census/SKILL.md": skill,
      ".config/goose/config.yaml": {
        extensions: {
          own: { enabled: true, type: "stdio", name: "own", cmd: server.command, args: server.args, envs: server.env },
        },
      },
    },
    project: { "AGENTS.md": project },
  },
  openclaw: {
    home: {
      ".openclaw/workspace/AGENTS.md": person,
      ".openclaw/skills/heron-census/SKILL.md": skill,
      ".openclaw/openclaw.json": { plugins: { allow: ["memory-core"] }, mcp: { servers: { own: server } } },
    },
    project: { "AGENTS.md": project },
  },
};
