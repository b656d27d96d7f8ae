import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { allEvents, finished, newThread, until } from "../fixtures/api";
import { isRunning, TestDevice } from "../fixtures/device";
import { addPerson, startInProcess } from "../fixtures/in-process-server";

const workspace = "acme";
let server, owner, member, device, folder, projectId;

async function sh(line, cwd = folder) {
  const { stdout, stderr, exitCode } = await device.shell(line, { cwd });
  if (exitCode !== 0) throw new Error(stderr);
  return stdout;
}
const eventOf = async (runId, type) => (await allEvents(owner, runId)).find((event) => event.type === type);
const stateOf = (runId) => owner.api.changes.state.query({ runId });

async function allow(runId) {
  const pending = async () =>
    (await owner.api.approvals.list.query({ workspace })).items.find((ask) => JSON.stringify(ask).includes(runId));
  await owner.api.approvals.decide.mutate({ approvalId: (await until(pending)).id, decision: "allow" });
}

beforeAll(async () => {
  server = await startInProcess();
  owner = await addPerson(server, "Owner", workspace, "owner");
  member = await addPerson(server, "Member", workspace, "member");
  device = await TestDevice.withScriptedAgent(owner);
  folder = device.folder("my app");
  await sh(`git config --global user.name Owner && git config --global user.email owner@example.com
    git init -q --bare ../remote && git init -qb main && git remote add origin https://git.example.com/acme/app.git
    git config remote.origin.pushurl ${device.root}/remote
    printf '.env\\nready\\nlocal.yml\\n' > .gitignore && echo DB_PASSWORD=Tr0ubador > .env && git add . && git commit -qm Start`);
  await device.cli("projects", "add", folder, "--setup", "cat .env > ready", "--copy", ".env");
  await device.cli("projects", "add", folder, "--check", "cat a.txt ready && touch ready");
  const [agent] = (await owner.api.agents.list.query({ workspace })).items;
  projectId = (await owner.api.devices.list.query({ workspace })).items[0].projects[0].id;
  await owner.api.agents.share.mutate({ agentId: agent.id, everyone: true, projectIds: [projectId] });
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

test("a guest's thread works in a worktree, from setup through check, commit and pull request to clean-up", async () => {
  const { id: threadId } = await newThread(owner, "Fix the café", projectId);
  const [runId] = (await member.api.messages.post.mutate({ threadId, text: "@scripted write a.txt hello" })).runIds;
  await allow(runId);
  expect(await finished(owner, runId)).toMatchObject({ status: "completed" });
  const [{ cwd }, diff] = [await eventOf(runId, "prompt"), await eventOf(runId, "diff")];
  expect(diff).toMatchObject({ worktree: true, files: [{ path: "a.txt" }] });
  expect(diff.branch).toMatch(/^muster\/fix-the-café-/);
  expect(readFileSync(join(cwd, "ready"), "utf8")).toBe("DB_PASSWORD=Tr0ubador\n");
  expect(await sh("git status --short --branch")).toBe("## main");
  expect(await device.cli("projects", "clean")).toContain("uncommitted changes");
  expect(await sh("cat a.txt", cwd)).toBe("hello");

  const check = await member.api.changes.check.mutate({ runId });
  await allow(check.id);
  expect(await finished(owner, check.id)).toMatchObject({ status: "completed" });
  expect(await eventOf(check.id, "check")).toMatchObject({
    tree: diff.after,
    exitCode: 0,
    output: expect.stringMatching(/hello\s*DB_PASSWORD=\[redacted]/),
  });

  const commit = ({ tree, head }) => owner.api.changes.commit.mutate({ runId, tree, head, message: "Greet" });
  const reviewed = await stateOf(runId);
  await sh("echo late > b.txt", cwd);
  await expect(commit(reviewed)).rejects.toThrow("changed since this review");
  await commit(await stateOf(runId));
  const { head, unpushed } = await stateOf(runId);
  expect([await sh("git status --short", cwd), unpushed]).toEqual(["", 2]);

  const propose = () => owner.api.changes.openPullRequest.mutate({ runId, head, title: "Greet", body: "Why" });
  expect((await propose()).url).toContain("https://git.example.com/acme/app/compare/muster/");
  const gh = `#!/bin/sh\necho "$@" > ${device.root}/gh-args\necho https://git.example.com/acme/app/pull/7`;
  writeFileSync(join(device.bin, "gh"), gh, { mode: 0o755 });
  expect((await propose()).url).toMatch(/pull\/7$/);
  expect(await sh("cat ../gh-args")).toContain(`--head=${diff.branch} --title=Greet`);
  expect(await sh(`git -C ../remote rev-parse ${diff.branch}`)).toBe(head);

  await sh("git commit -q --amend -m Reworded", cwd);
  const rewritten = { runId, head: await sh("git rev-parse HEAD", cwd) };
  await expect(owner.api.changes.push.mutate(rewritten)).rejects.toThrow("commits that the folder lacks");

  expect(await device.cli("projects", "clean")).toContain("not merged");
  expect(await sh("git log -1 --format=%s", cwd)).toBe("Reworded");
  await sh(`git merge -q ${diff.branch}`);
  expect(await device.cli("projects", "clean")).toContain("Removed");
  expect(existsSync(cwd)).toBe(false);
});

test("a stopped run still has its diff, and can be reverted", async () => {
  const thread = await newThread(owner, "Mine", projectId);
  const runId = await thread.post("@scripted run touch half.txt && sleep 600");
  await allow(runId);
  await until(() => existsSync(join(folder, "half.txt")));
  await owner.api.runs.cancel.mutate({ runId });
  expect(await finished(owner, runId)).toMatchObject({ status: "cancelled" });
  expect(await stateOf(runId)).toMatchObject({ worktree: false, uncommitted: { files: [{ path: "half.txt" }] } });
  await owner.api.changes.revert.mutate({ runId });
  expect(await sh("git status --short")).toBe("");
});

test("a read-only run is not credited with what a person saves meanwhile", async () => {
  await device.cli("policy", "set", "--owner", "read-only");
  const runId = await (await newThread(owner, "Look", projectId)).post("@scripted run cat .env");
  await until(() => eventOf(runId, "approval"));
  await sh("echo mine > draft");
  await allow(runId);
  await finished(owner, runId);
  expect(await eventOf(runId, "diff")).toBeUndefined();
  await device.cli("policy", "set", "--owner", "none");
});

test("what git ignored or would encrypt stays on the device, and out of a commit", async () => {
  await sh(`echo private > local.yml && git config filter.crypt.clean rev
    echo 'vault filter=crypt' > .git/info/attributes`);
  const thread = await newThread(owner, "Tidy", projectId);
  const runId = await thread.post("@scripted run echo .env > .gitignore && cat local.yml > vault");
  await allow(runId);
  await finished(owner, runId);
  const hidden = ["local.yml", "vault"].map((path) => ({ path, cut: "secret", patch: "" }));
  const files = [{ path: ".gitignore", patch: expect.stringContaining("-local.yml") }, ...hidden];
  const { uncommitted, tree, head } = await stateOf(runId);
  expect([await eventOf(runId, "diff"), uncommitted]).toMatchObject([{ files }, { files }]);
  const commit = owner.api.changes.commit.mutate({ runId, tree, head, message: "Tidy" });
  await expect(commit).rejects.toThrow("Git ignored local.yml");
});

test("a job names its changed files, and the check that follows it is stopped with all its processes", async () => {
  await device.cli("projects", "add", folder, "--check", "sleep 600 & echo $! > ../pid; wait");
  expect(
    await device.attempt(["run", "--agent", "scripted", "--sync", "--prompt", "write job.txt hi"], { cwd: folder }),
  ).toMatchObject({ exitCode: 0 });
  const pid = Number(await until(async () => (await device.shell("cat pid")).stdout));
  const [check, job] = await device.json("jobs", "list");
  expect(await device.json("jobs", "get", job.id)).toMatchObject({ changedFiles: ["job.txt"] });
  await device.cli("jobs", "cancel", check.id);
  expect(await isRunning(pid)).toBe(false);
});
