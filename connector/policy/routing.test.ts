import { expect, test } from "vitest";
import { policyScene } from "../../e2e/fixtures/policy-scene";
import { PRESETS } from "../protocol";
import { judge } from "./judge";

const { policy } = policyScene();
const routing = { programs: ["ap", "agentplane", "/opt/plane/cli"], refusal: "Go through AgentPlane." };
const callOf = (given) => ({
  id: "",
  title: "",
  paths: [],
  ...(typeof given === "string" ? { kind: "execute", command: given } : given),
});

const PASSING = [
  "ap status",
  "agentplane task new --title 'a; rm x > y'",
  "/opt/plane/cli doctor",
  "cd src && ap task list 2>&1 | head -5",
  "ap verify 1 --ok && ap finish 1",
  "bash -lc 'ap status'",
  "git status; cat README.md",
  { kind: "execute", command: "ap finish 1", input: '{"reason":"It commits."}' },
  { kind: "read", paths: ["README.md"] },
  { kind: "fetch" },
  { kind: "workspace" },
];

const BLOCKED = [
  "ap status; rm x",
  "ap status && git commit -m x",
  "ap status\nrm x",
  "ap status | tee x",
  "ap status & rm x",
  "ap status > x",
  "ap status 2>> x",
  "ap $(rm x)",
  "ap `rm x`",
  'ap "$(touch x)"',
  "ap <(rm x)",
  "ap 'open",
  "PATH=. ap status",
  "PATH=.; ap status",
  "env NODE_OPTIONS=-r./x ap",
  "ap() { rm x; }; ap",
  "$AP status",
  "./ap status",
  "src/agentplane",
  "/tmp/ap",
  "apt install x",
  "agentplane-x",
  "npx agentplane",
  "sudo ap",
  "npm test",
  "git commit -m ap",
  "sh -c 'ap; rm x'",
  { kind: "execute", command: "ap status", input: '{"reason":"x","env":{"PATH":"."}}' },
  { kind: "execute" },
  { kind: "edit", paths: ["src/a.ts"] },
  { kind: "edit", paths: [".agentplane/tasks/1/README.md"] },
  { kind: "other" },
];

test.each(PASSING)("%j gets each preset's own decision", (given) => {
  for (const preset of PRESETS) {
    expect(judge(callOf(given), policy(preset, { routing }))).toEqual(judge(callOf(given), policy(preset)));
  }
});

test.each(BLOCKED)("%j is blocked, with the next step", (given) => {
  for (const preset of ["ask", "edits", "auto"]) {
    expect(judge(callOf(given), policy(preset, { routing }))).toMatchObject({
      action: "deny",
      reason: routing.refusal,
    });
  }
});

test("what is denied anyway keeps its reason", () => {
  expect(judge(callOf("touch x"), policy("read-only", { routing })).reason).toContain("read-only");
});
