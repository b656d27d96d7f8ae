import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { provePassword } from "../../server/auth/sessions";
import { issueToken } from "../../server/features/accounts/tokens";
import { restore } from "../../server/operator/restore";
import { readConfig } from "../../server/platform/config";
import { knownMigrations } from "../../server/platform/database/migrate";
import { packageRoot } from "../../server/platform/package-root";
import { allEvents, apiClient, finished, OWNER, WORKSPACE as workspace } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";
import { startPostgres } from "../fixtures/postgres";
import { replaceInSettings, STORED, unpack } from "../fixtures/stored/archive";

const ARCHIVES = readdirSync(STORED).filter((name) => name.endsWith(".tar.br"));

/** Starts a server on the data, and reads back all that `npm run freeze-data` put in. */
async function open(env) {
  const server = await startInProcess(env);
  onTestFinished(() => server.close());
  const { url, services } = server;
  const user = await provePassword(services, { ...OWNER, address: "" }, new Error("The password was lost."));
  const { id: workspaceId } = await services.db.workspace.findFirstOrThrow();
  const { token } = await issueToken(services.db, { ...user, userId: user.id }, { workspaceId, name: "Tests" });
  const owner = { url, token, workspace, api: apiClient(url, token) };

  const threadId = (await owner.api.threads.list.query({ workspace })).items.find(
    ({ title }) => title === "Kept for good",
  ).id;
  const [greeting, , reply] = (await owner.api.messages.list.query({ threadId })).items;
  expect([greeting.text, reply.text]).toEqual(["Grüße, 世界", expect.stringContaining("Written")]);
  const file = await fetch(`${url}/api/files/${greeting.files[0].id}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  expect(await file.text()).toBe("A file");
  const events = await allEvents(owner, reply.run.id);
  expect(events).toContainEqual(expect.objectContaining({ type: "answer", decision: "allow", by: OWNER.name }));
  expect((await owner.api.search.find.query({ workspace, query: "世界" })).items).toHaveLength(1);
  expect((await owner.api.triggers.list.query({ workspace })).items).toMatchObject([{ name: "On call" }]);
  return { owner, threadId };
}

test.each(ARCHIVES)("the data folder, the backup and the connector's folder in %s still open", async (archive) => {
  const device = new TestDevice();
  onTestFinished(() => device.stop());
  await unpack(join(STORED, archive), device.root);

  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  await restore(readConfig({ DATABASE_URL: postgres.url }), join(device.root, "server.backup"));
  await open({ DATABASE_URL: postgres.url });

  const { owner, threadId } = await open({ MUSTER_DATA_DIR: device.folder("server") });
  const migration = archive.replace(".tar.br", "");
  const wasUpgraded = migration !== (await knownMigrations()).at(-1);
  expect(existsSync(join(device.root, `server/backups/before-upgrade-${migration}.backup`))).toBe(wasUpgraded);

  replaceInSettings(device.connectorHome, {
    "/DEVICE": device.root,
    "/CHECKOUT": packageRoot,
    "http://SERVER": owner.url,
  });
  const folder = device.folder("scripted");
  await device.cli("up");
  expect(await device.cli("jobs", "list")).toContain("say A job");
  expect(await device.cli("policy", "explain", "git push")).toContain("deny command git push");
  // The device's credential lets it in, and the remembered approval lets it write.
  const { runIds } = await owner.api.messages.post.mutate({ threadId, text: "@scripted write second.txt two" });
  expect((await finished(owner, runIds[0])).status).toBe("completed");
  expect(existsSync(join(folder, "second.txt"))).toBe(true);
});
