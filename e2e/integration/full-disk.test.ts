import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { allEvents, createOwner, finished, newThread, textOf, until } from "../fixtures/api";
import { freshDataDir } from "../fixtures/data-dir";
import { TestDevice } from "../fixtures/device";
import { TestServer } from "../fixtures/server";
import { canMount, smallDisk } from "../fixtures/small-disk";

describe.runIf(canMount)("a full disk", () => {
  let serverDisk, deviceDisk, server, owner, device, cwd, thread;
  beforeAll(async () => {
    [serverDisk, deviceDisk] = await Promise.all([smallDisk(100), smallDisk(8)]);
    const MUSTER_DATA_DIR = join(serverDisk.path, "data");
    cpSync(await freshDataDir(), MUSTER_DATA_DIR, { recursive: true });
    server = await TestServer.start({ MUSTER_DATA_DIR });
    owner = await createOwner(server.url);
    device = new TestDevice();
    for (const name of ["runs", "logs"]) {
      mkdirSync(join(deviceDisk.path, name));
      symlinkSync(join(deviceDisk.path, name), join(device.folder("connector"), name));
    }
    await device.pair(owner);
    cwd = await device.addScriptedAgent("scripted");
    thread = await newThread(owner);
  });
  afterAll(async () => {
    await device?.stop();
    await server?.stop();
    for (const disk of [serverDisk, deviceDisk]) disk?.remove();
  });

  /** Fills the disk between a run's first words and the rest. */
  async function fillDuring(disk, gate, rest) {
    const runId = await thread.post(`@scripted say before then wait ${gate} then ${rest}`);
    await until(async () => textOf(await allEvents(owner, runId)) === "before");
    disk.fill();
    writeFileSync(join(cwd, gate), "");
    return runId;
  }

  async function expectSameLog(runId) {
    await until(() => existsSync(device.journalPath(runId, "done")));
    const numbered = device.journal(runId, "done").map((event, index) => ({ ...event, seq: index + 1 }));
    expect(await allEvents(owner, runId)).toEqual(numbered);
  }

  test("on the device stops the run and starts no other, says so while still full, and needs no restart", async () => {
    const failure = { message: expect.stringContaining("no space left"), remedy: expect.stringContaining("Free") };
    const runId = await fillDuring(deviceDisk, "device", "count 500 then hang");
    expect((await finished(owner, runId)).failure).toMatchObject(failure);
    await expectSameLog(runId);
    expect((await thread.ask("@scripted mark prompted")).failure).toMatchObject(failure);
    expect(existsSync(join(cwd, "marks"))).toBe(false);

    deviceDisk.free();
    expect((await thread.ask("@scripted say room")).output).toBe("room");
    deviceDisk.fill();
    expect((await thread.ask("@scripted mark prompted")).failure).toMatchObject(failure);
    deviceDisk.free();
  });

  test("on the server leaves the events with the device, and they arrive once there is room", async () => {
    const runId = await fillDuring(serverDisk, "server", "count 5000");
    await until(() => /No space left/i.test(server.output));
    await until(() => readFileSync(device.journalPath(runId, "open"), "utf8").includes('"type":"end"'));
    expect((await owner.api.runs.get.query({ runId })).status).toBe("running");

    serverDisk.free();
    expect((await finished(owner, runId)).output).toMatch(/ 5000 $/);
    await expectSameLog(runId);
  });
});
