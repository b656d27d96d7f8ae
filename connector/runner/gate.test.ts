import { mkdirSync, mkdtempSync, realpathSync, rmdirSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { configFile } from "../state/config";
import { Grants } from "../state/grants";
import { Home } from "../state/home";
import { Approvers, grantContextOf } from "./approvers";
import { Asks } from "./asks";
import { gateFor } from "./gate";
import { Redactor } from "./redaction";
import { policyFor } from "./terms";

const folder = () => realpathSync(mkdtempSync(join(tmpdir(), "gate-")));
const threadId = crypto.randomUUID();
const deviceId = crypto.randomUUID();
const run = (command) => ({ id: "1", kind: "execute", title: command, command, paths: [] });

/** A run's gate. `put` gives the approval that a call leads to, after answering it, or else the decision. */
function gateOf(home, root, { order, request, terms } = {}) {
  const events = [];
  const recorder = {
    record: (event) => events.push(event),
    rule: () => {},
    redactor: new Redactor(["hunter2hunter2"]),
  };
  const asks = new Asks(recorder, () => {});
  const grantContext = grantContextOf(
    { deviceId, agent: "a", thread: { threadId }, ...order },
    { byOwner: true, ...request },
    root,
  );
  const approvers = new Approvers({ asks, recorder, grantContext, grants: new Grants(home), root: () => root });
  const policy = policyFor(home, configFile(home).read(), { preset: "ask", rules: [], ...terms }, root);
  async function put(call, answer = { decision: "deny" }, meanwhile = () => {}) {
    const decided = gateFor(policy, root, recorder, approvers).permit(call);
    await new Promise(setImmediate);
    const approval = asks.isWaiting ? events.findLast(({ type }) => type === "approval") : undefined;
    meanwhile();
    asks.answer(approval?.id, answer);
    return { approval, ...(await decided) };
  }
  return { put, events };
}

test("a grant holds for one requester, agent, pairing and project, and lifts no rule", async () => {
  const home = new Home(folder());
  const root = folder();
  await gateOf(home, root).put(run("npm test"), { decision: "allow", remember: "project" });
  const outcome = async (change, where = root) => {
    const { approval, decision } = await gateOf(home, where, change).put(run("npm test a.ts"));
    return approval ? "ask" : decision;
  };
  const ruled = (action) => ({ terms: { rules: [{ action, on: "command", pattern: "npm test" }] } });

  expect(await outcome({ order: { thread: undefined } })).toBe("allow");
  expect(await outcome({ request: { byOwner: false, requester: { name: "Member", handle: "member" } } })).toBe("ask");
  const hook = (revision) => ({ request: { automation: { id: threadId, name: "Hook", revision } } });
  expect(await outcome(hook(1))).toBe("ask");
  await gateOf(home, root, hook(1)).put(run("npm test"), { decision: "allow", remember: "project" });
  expect([await outcome(hook(1)), await outcome(hook(2))]).toEqual(["allow", "ask"]);
  expect(await outcome({ order: { agent: "b" } })).toBe("ask");
  expect(await outcome({ order: { deviceId: threadId } })).toBe("ask");
  expect(await outcome({}, folder())).toBe("ask");
  expect(await outcome(ruled("ask"))).toBe("ask");
  expect(await outcome(ruled("deny"))).toBe("deny");
  expect(await outcome({ terms: { preset: "read-only" } })).toBe("deny");
});

test("only what was offered and allowed is remembered, and a thread's grant for 30 days", async () => {
  const home = new Home(folder());
  const root = folder();
  const { put } = gateOf(home, root);
  const always = { decision: "allow", remember: "project" };
  await put(run("make"), { ...always, decision: "deny" });
  expect((await put(run("cat .env"), always)).approval.offer).toBeUndefined();
  expect((await put(run("login hunter2hunter2"), always)).approval.offer).toBeUndefined();
  await gateOf(home, root, { order: { thread: undefined } }).put(run("make"), { ...always, remember: "thread" });
  expect(new Grants(home).list()).toEqual([]);

  await put(run("make"), { ...always, remember: "thread" });
  expect(new Grants(home).list()).toMatchObject([{ threadId }]);
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 31 * 24 * 3_600_000);
  expect(new Grants(home).list()).toEqual([]);
  clock.mockRestore();
});

test("with a broken file of grants, a person is asked and told why", async () => {
  const home = new Home(folder());
  writeFileSync(home.file("grants.json"), "{");
  const { put, events } = gateOf(home, folder());
  expect(await put(run("make"), { decision: "allow", remember: "project" })).toMatchObject({ decision: "allow" });
  expect(events[0].text).toContain("grants.json, line 1");
});

test("an approval does not hold for a path that has become a link while it waited", async () => {
  const root = folder();
  mkdirSync(join(root, "src"));
  const edit = { id: "1", kind: "edit", title: "Write", paths: ["src/a.ts"] };
  const answer = await gateOf(new Home(folder()), root).put(edit, { decision: "allow" }, () => {
    rmdirSync(join(root, "src"));
    symlinkSync(folder(), join(root, "src"));
  });
  expect(answer).toMatchObject({ decision: "deny", note: expect.stringContaining("lead elsewhere") });
});
