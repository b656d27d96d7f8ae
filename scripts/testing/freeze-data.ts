// Keeps a sample of what this version stores, for e2e/integration/stored-data.test.ts to open in every later one.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createOwner, finished, newThread, until } from "../../e2e/fixtures/api";
import { TestDevice } from "../../e2e/fixtures/device";
import { startInProcess } from "../../e2e/fixtures/in-process-server";
import { pack, replaceInSettings, STORED } from "../../e2e/fixtures/stored/archive";
import { dumpTo } from "../../server/platform/database/backup/dump";
import { knownMigrations } from "../../server/platform/database/migrate";
import { packageRoot } from "../../server/platform/package-root";
import useScratchFolder from "./scratch-folder";

const removeScratchFolder = await useScratchFolder();
const device = new TestDevice();
const server = await startInProcess({ MUSTER_DATA_DIR: device.folder("server") });
const owner = await createOwner(server.url);
const { api, workspace, token } = owner;
await device.pair(owner);
await device.addScriptedAgent("scripted");
await device.cli("policy", "deny", "command", "git push");
await device.cli("run", "--agent", "scripted", "--prompt", "say A job", "--sync");

const thread = await newThread(owner, "Kept for good");
const upload = { method: "POST", body: "A file", headers: { authorization: `Bearer ${token}` } };
const file = (await (await fetch(`${server.url}/api/files?threadId=${thread.id}&name=notes.txt`, upload)).json()) as {
  id: string;
};
await api.messages.post.mutate({ threadId: thread.id, text: "Grüße, 世界", fileIds: [file.id] });
const runId = await thread.post("@scripted write first.txt one then say Written");
const approval = await until(async () => (await api.approvals.list.query({ workspace })).items[0]);
await api.approvals.decide.mutate({ approvalId: approval.id, decision: "allow", remember: "thread" });
const { agent } = await finished(owner, runId);
const target = { type: "agent", agent: agent.name, prompt: "say Called" } as const;
await api.triggers.create.mutate({ workspace, name: "On call", when: { type: "webhook" }, target });

await device.stop();
await dumpTo(server.database.pool, join(device.root, "server.backup"));
await server.close();
replaceInSettings(device.connectorHome, {
  [device.root]: "/DEVICE",
  [packageRoot]: "/CHECKOUT",
  [server.url]: "http://SERVER",
});
for (const passing of ["logs", "runs/reserve"])
  rmSync(join(device.connectorHome, passing), { recursive: true, force: true });
const archive = join(STORED, `${(await knownMigrations()).at(-1) ?? ""}.tar.br`);
await pack(device.root, ["server/database", "server.backup", "connector"], archive);
await removeScratchFolder();
console.log(`Wrote ${archive}`);
