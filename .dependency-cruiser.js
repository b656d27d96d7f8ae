const TESTS = "\\.(test|spec)\\.tsx?$";
const PROTOCOL = "^connector/protocol/";
const BRIDGE = "^server/auth/bridge\\.ts$";
const OWN_CODE = "^(app|server|connector|e2e|scripts)/";
const ROUTERS = "^server/features/[^/]+/router\\.ts$";
const SHARED_SCHEMAS = "^server/trpc/inputs\\.ts$";
const WIRING = "^server/(cli|main)\\.ts$";
const AT_RUN_TIME = { dependencyTypesNot: ["type-only", "type-import"] };

/** What each folder of the connector may import, besides itself, the platform and the protocol. */
const CONNECTOR_LAYERS = {
  cli: [
    "agentplane",
    "autopilot",
    "workflows",
    "jobs",
    "install",
    "daemon",
    "runner",
    "state",
    "catalog",
    "drivers",
    "policy",
    "git",
  ],
  sdk: ["workflows", "jobs", "install", "daemon", "state", "catalog", "runner", "drivers"],
  workflows: ["jobs", "install", "daemon", "runner", "state", "catalog", "policy"],
  jobs: ["install", "daemon", "runner", "state", "catalog"],
  install: ["daemon", "runner", "state", "catalog"],
  autopilot: ["runner", "state", "catalog", "drivers", "policy", "git"],
  daemon: ["agentplane", "autopilot", "runner", "state", "catalog", "drivers", "policy", "git"],
  runner: ["agentplane", "state", "catalog", "drivers", "policy", "git"],
  catalog: ["drivers"],
  state: ["agentplane", "catalog", "policy", "git"],
  agentplane: ["drivers", "policy", "git"],
  git: [],
  drivers: [],
  policy: [],
  platform: [],
};

/** Tests may reach across layers. */
function forbid(name, from, to) {
  return { name, severity: "error", from: { ...from, pathNot: [TESTS, ...(from.pathNot ?? [])] }, to };
}

export default {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    forbid("product-imports-no-tooling", { path: "^(app|server|connector)/" }, { path: ["^(e2e|scripts)/", TESTS] }),

    forbid(
      "app-imports-server-types-only",
      { path: "^app/", pathNot: ["^app/api/auth/"] },
      { path: "^server/", ...AT_RUN_TIME },
    ),
    forbid(
      "auth-route-imports-bridge-only",
      { path: "^app/api/auth/" },
      { path: "^server/", pathNot: BRIDGE, ...AT_RUN_TIME },
    ),
    // Next would bundle a second copy of whatever the bridge loads.
    forbid("bridge-imports-types-only", { path: BRIDGE }, { path: OWN_CODE, ...AT_RUN_TIME }),
    forbid(
      "only-the-protocol-is-shared",
      { path: "^(app|server)/" },
      { path: "^connector/", pathNot: [`${PROTOCOL}index\\.ts$`, "^connector/platform/idle-memory\\.ts$"] },
    ),

    forbid("server-imports-no-app", { path: "^server/" }, { path: "^app/" }),
    forbid("nothing-imports-the-wiring", { path: "^server/[^/]+/" }, { path: WIRING }),
    forbid("platform-is-the-bottom", { path: "^server/platform/" }, { path: "^server/", pathNot: "^server/platform/" }),
    forbid(
      "services-import-no-transport",
      { path: "^server/features/", pathNot: [ROUTERS] },
      { path: [ROUTERS, "^server/(trpc|realtime)/"], pathNot: SHARED_SCHEMAS },
    ),
    forbid("realtime-imports-no-router", { path: "^server/realtime/" }, { path: ROUTERS }),
    forbid("routers-import-no-realtime", { path: ROUTERS }, { path: "^server/realtime/" }),

    forbid("connector-stands-alone", { path: "^connector/" }, { path: "^(app|server)/" }),
    // The browser loads it too.
    forbid("protocol-is-the-bottom", { path: PROTOCOL }, { path: "^connector/[^/]+/", pathNot: PROTOCOL }),
    ...Object.entries(CONNECTOR_LAYERS).map(([layer, below]) =>
      forbid(
        `connector-${layer}-imports-downwards`,
        { path: `^connector/${layer}/` },
        { path: "^connector/[^/]+/", pathNot: `^connector/(${[layer, ...below, "platform", "protocol"].join("|")})/` },
      ),
    ),
  ],
  options: {
    exclude: { path: "(^|/)(node_modules|dist|generated)/" },
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
