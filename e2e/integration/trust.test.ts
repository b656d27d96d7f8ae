import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient, createOwner, finished, newThread, until } from "../fixtures/api";
import { SCRIPTED_AGENT, TestDevice } from "../fixtures/device";
import { addPerson, startInProcess } from "../fixtures/in-process-server";
import { TestViewer } from "../fixtures/viewer";

const workspace = "acme";
let server, owner, admin, outsider, device, adminDevice;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
  admin = await addPerson(server, "Admin", workspace, "admin");
  outsider = await addPerson(server, "Outsider", "elsewhere", "owner");
  [device, adminDevice] = [await TestDevice.withScriptedAgent(owner), new TestDevice()];
  await adminDevice.pair(admin, "desktop");
});
afterAll(async () => {
  await Promise.all([device.stop(), adminDevice.stop()]);
  await server.close();
});

const codeOf = (promise) =>
  promise.then(
    () => "OK",
    (error) => error.data.code,
  );

test("an agent answers only its owner, who alone controls it and approves for it", async () => {
  const thread = await newThread(owner);
  expect((await admin.api.messages.post.mutate({ threadId: thread.id, text: "@scripted say hi" })).runIds).toEqual([]);
  const { items } = await admin.api.messages.list.query({ threadId: thread.id });
  expect(items.at(-1)).toMatchObject({
    kind: "status",
    text: "@scripted is not shared with Admin. Ask its owner, Owner, to share it.",
  });

  const runId = await thread.post("@scripted write a b");
  const approval = await until(async () => (await owner.api.approvals.list.query({ workspace })).items[0]);
  const [agent] = (await admin.api.agents.list.query({ workspace })).items;
  expect(await admin.api.runs.get.query({ runId })).toMatchObject({ canApprove: false, canCancel: false });
  expect((await admin.api.approvals.list.query({ workspace })).items).toEqual([]);
  const refusals = [
    admin.api.runs.start.mutate({ workspace, agent: "scripted", prompt: "say hi" }),
    admin.api.approvals.decide.mutate({ approvalId: approval.id, decision: "allow" }),
    admin.api.runs.cancel.mutate({ runId }),
    admin.api.agents.stop.mutate({ agentId: agent.id }),
    admin.api.agents.add.mutate({ deviceId: agent.device.id, type: "claude" }),
  ];
  expect(await Promise.all(refusals.map(codeOf))).toEqual(["FORBIDDEN", ...Array(4).fill("NOT_FOUND")]);
  await owner.api.runs.cancel.mutate({ runId });
});

test("what an actor may not see looks missing, and is not broadcast to them", async () => {
  const thread = await newThread(owner);
  const spy = await TestViewer.open(outsider, [thread.id]);
  const colleague = await TestViewer.open(admin);
  const { id: privateRun } = await owner.api.runs.start.mutate({ workspace, agent: "scripted", prompt: "say secret" });
  const { id: runId } = await thread.ask("@scripted say hi");
  const probes = [
    outsider.api.threads.list.query({ workspace }),
    outsider.api.messages.list.query({ threadId: thread.id }),
    outsider.api.messages.post.mutate({ threadId: thread.id, text: "hi" }),
    outsider.api.runs.events.query({ runId }),
    outsider.api.devices.createPairingCode.mutate({ workspace }),
    admin.api.runs.get.query({ runId: privateRun }),
  ];
  expect(await Promise.all(probes.map(codeOf))).toEqual(Array(6).fill("NOT_FOUND"));
  expect([spy.changes, spy.broadcasts]).toEqual([[], []]);
  expect(JSON.stringify(colleague.changes)).toContain(runId);
  expect(JSON.stringify(colleague.changes)).not.toContain(privateRun);
  spy.socket.close();
  colleague.socket.close();
});

test("a device's credential reads history only for a live run of its agent, and never acts as the owner", async () => {
  const credentialOf = ({ connectorHome }) =>
    JSON.parse(readFileSync(join(connectorHome, "credentials.json"), "utf8")).pairings[0].credential;
  const thread = await newThread(owner);
  const foreign = await newThread(outsider);
  const runId = await thread.post("@scripted say started then hang");
  await until(async () => (await owner.api.runs.get.query({ runId })).lastSeq > 1);
  const headers = { "X-Agent-Name": "scripted", "X-Run-Id": runId };
  const history = (from, sent, threadId = thread.id) =>
    codeOf(apiClient(server.url, credentialOf(from), sent).messages.history.query({ threadId }));

  expect(await history(device, headers)).toBe("OK");
  expect(await history(device, {})).toBe("FORBIDDEN");
  expect(await history(device, { ...headers, "X-Agent-Name": "other" })).toBe("UNAUTHORIZED");
  expect(await history(adminDevice, headers)).toBe("UNAUTHORIZED");
  expect(await history(device, headers, foreign.id)).toBe("NOT_FOUND");
  expect(await codeOf(apiClient(server.url, credentialOf(device)).threads.list.query({ workspace }))).toBe("FORBIDDEN");
  await owner.api.runs.cancel.mutate({ runId });
  await finished(owner, runId);
  expect(await history(device, headers)).toBe("UNAUTHORIZED");
});

test("names are unique in a workspace, and a bare type means one's own", async () => {
  for (const [machine, name] of [
    [adminDevice, "scripted"],
    [adminDevice, "claude"],
    [device, "claude"],
  ]) {
    await machine.cli("create", name, "--type", "acp", "--command", SCRIPTED_AGENT);
  }
  expect((await adminDevice.attempt(["connect", "scripted", "--workspace", "ACME"])).stderr).toContain(
    "already has an agent named scripted",
  );
  expect(await adminDevice.cli("connect", "claude")).toContain("@claude-admin");
  expect(await device.cli("connect", "claude")).toContain("@claude-owner");
  expect((await (await newThread(admin)).ask("@Claude say hi")).agent.name).toBe("claude-admin");
  expect((await (await newThread(owner)).ask("@claude say hi")).agent.name).toBe("claude-owner");
});

test("the browser can add only what needs no command line", async () => {
  const [{ id: deviceId }] = (await owner.api.devices.list.query({ workspace })).items;
  await expect(owner.api.agents.add.mutate({ deviceId, type: "acp" })).rejects.toThrow("is added on the device");
  expect((await owner.api.agents.add.mutate({ deviceId, type: "gemini" })).name).toBe("gemini-owner");
  const { failure } = await (await newThread(owner)).ask("@gemini hello");
  expect(failure.reason).toBe("agent_missing");
});
