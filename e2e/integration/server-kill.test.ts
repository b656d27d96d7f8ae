import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { allEvents, createOwner, finished, newThread, textOf, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { startPostgres } from "../fixtures/postgres";
import { TestServer } from "../fixtures/server";
import { TestViewer } from "../fixtures/viewer";

const COUNT = 1500;
const numbers = Array.from({ length: COUNT }, (_, index) => `${index + 1} `).join("");

test.each(["embedded", "postgres"])("kill -9 of the server loses, repeats and reorders nothing (%s)", async (kind) => {
  const postgres = kind === "postgres" ? await startPostgres() : undefined;
  const server = await TestServer.start(postgres && { DATABASE_URL: postgres.url });
  const owner = await createOwner(server.url);
  const device = await TestDevice.withScriptedAgent(owner);
  const thread = await newThread(owner);
  const viewer = await TestViewer.open(owner, [thread.id]);
  onTestFinished(async () => {
    viewer.socket.close();
    await device.stop();
    await server.stop();
    await postgres?.stop();
  });

  const open = (gate) => writeFileSync(join(device.folder("scripted"), gate), "");
  const runId = await thread.post(
    `@scripted count ${COUNT} 1 then wait a then count ${COUNT} 1 then wait b then count ${COUNT}`,
  );
  const seen = () => viewer.log(runId).length;

  // In mid-stream, twice. The second time the run ends while the server is down.
  await until(() => seen() > 100);
  await server.stop("SIGKILL");
  await server.launch();
  await until(() => seen() > COUNT);
  open("a");
  await until(() => seen() > COUNT + 100);
  await server.stop("SIGKILL");
  open("b");
  await until(() => readFileSync(device.journalPath(runId, "open"), "utf8").includes('"type":"end"'));
  await server.launch();

  expect((await finished(owner, runId)).status).toBe("completed");
  await until(() => existsSync(device.journalPath(runId, "done")) && viewer.log(runId).at(-1).type === "end");
  const stored = await allEvents(owner, runId);
  const journal = device.journal(runId, "done");
  expect(textOf(stored)).toBe([numbers, numbers, numbers].join("\n\n"));
  expect(stored).toEqual(journal.map((event, index) => ({ ...event, seq: index + 1 })));
  expect(viewer.log(runId)).toEqual(journal);
  const broadcast = viewer.broadcasts.flatMap(({ firstSeq, events }) => events.map((_, index) => firstSeq + index));
  expect(broadcast).toEqual([...new Set(broadcast)].sort((a, b) => a - b));
  const { items } = await owner.api.messages.list.query({ threadId: thread.id });
  expect(items.map((message) => message.run?.id)).toEqual([undefined, runId]);
});
