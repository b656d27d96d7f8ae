import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { fromMarkdown } from "mdast-util-from-markdown";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packageRoot } from "../../server/platform/package-root";
import { appRouter } from "../../server/trpc/router";
import { TestDevice } from "../fixtures/device";
import { addPerson, startInProcess } from "../fixtures/in-process-server";

const readPage = (name) => readFileSync(join(packageRoot, "docs", name), "utf8");
const EXAMPLES = ["api.md", "workflows.md"].flatMap((page) =>
  fromMarkdown(readPage(page))
    .children.filter(({ type, lang }) => type === "code" && ["sh", "ts"].includes(lang))
    // The connector's commands have tests of their own.
    .filter(({ value }) => !value.startsWith("agent-connector"))
    .map(({ lang, value: code, position }) => ({ lang, code, name: `${page}-${position.start.line}` })),
);

const MISTAKES = `
  import { createClient, invokeAndWait, think } from "@muster/connector";
  import * as z from "zod";
  const muster = createClient({ url: "https://muster.example", token: "mst_x" });
  const run = await muster.runs.get.query({ runId: "" });
  const created: string = run.createdAt;
  // @ts-expect-error A date arrives as a string.
  run.createdAt.getTime();
  // @ts-expect-error It may not have ended.
  run.endedAt.length;
  // @ts-expect-error The prompt is missing.
  await muster.runs.start.mutate({ workspace: "acme", agent: "helper" });
  // @ts-expect-error There is no such status.
  await muster.runs.list.query({ workspace: "acme", status: ["sleeping"] });
  // @ts-expect-error It is a mutation.
  muster.runs.cancel.query;
  // @ts-expect-error No token may call it.
  muster.accounts.changePassword;
  const { ok, output } = await think({ prompt: "", schema: z.object({ size: z.number() }) });
  if (ok) output.size.toFixed();
  // @ts-expect-error The schema has no such field.
  output?.colour;
  // @ts-expect-error JSON Schema leaves it unknown.
  (await think({ prompt: "", schema: { type: "string" } })).output?.length;
  (await invokeAndWait("")).output?.trim();
  (await invokeAndWait("", { schema: z.array(z.string()) })).output?.join();`;

const device = new TestDevice();
const cwd = device.folder("script");
let server, env, compiled;

beforeAll(async () => {
  server = await startInProcess();
  const owner = await addPerson(server, "Owner", "acme", "owner");
  env = { MUSTER_URL: server.url, MUSTER_TOKEN: owner.token };
  await device.pair(owner);
  await device.addScriptedAgent("helper");

  writeFileSync(join(cwd, "package.json"), "{}");
  const install = 'npm install "$MUSTER_URL/connector.tgz" --no-audit --no-update-notifier';
  expect(await device.shell(install, { cwd, env })).toMatchObject({ exitCode: 0 });
  const modules = join(packageRoot, "node_modules");
  for (const name of ["socket.io-client", "zod"]) symlinkSync(join(modules, name), join(cwd, "node_modules", name));
  const scripts = [...EXAMPLES.filter(({ lang }) => lang === "ts"), { name: "mistakes", code: MISTAKES }];
  for (const { name, code } of scripts) writeFileSync(join(cwd, `${name}.mts`), code);
  // Without skipLibCheck, a type of the connector's that does not resolve is an error, not `any`.
  const options = `--strict --module node16 --target es2023 --lib es2023 --types node --typeRoots ${modules}/@types`;
  compiled = await device.shell(`node ${modules}/.bin/tsc ${options} *.mts`, { cwd });
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

test("with only the connector installed, the examples compile and mistakes do not", () => {
  expect(compiled).toMatchObject({ stdout: "", exitCode: 0 });
});

test.each(EXAMPLES)("$name prints what it says", async ({ lang, code, name }) => {
  const [program, ...args] = lang === "sh" ? ["sh", "-ec", code] : [process.execPath, `${name}.mjs`];
  const { stdout } = await execa(program, args, { cwd, env: { ...env, PATH: process.env.PATH }, extendEnv: false });
  // "…" stands for any text.
  const promised = [...code.matchAll(/^(?:#|\/\/) → (.+)$/gm)].flatMap(([, line]) => line.split("…"));
  expect(promised).not.toEqual([]);
  expect(stdout).toMatch(new RegExp(promised.map((text) => RegExp.escape(text)).join("[^]*")));
});

test("the page gives a reason for each procedure that the browser may call and a token may not", () => {
  const [section] = /## What a token cannot do[^]*?\n## /.exec(readPage("api.md"));
  let router;
  const listed = [...section.matchAll(/`(\w*)\.(\w+)`/g)].map(
    ([, named, name]) => `${(router = named || router)}.${name}`,
  );
  const refused = Object.entries(appRouter._def.procedures).filter(([, { _def }]) => _def.meta.caller === "session");
  expect(listed.sort()).toEqual(refused.map(([path]) => path).sort());
});

test("the client says what is wrong with its address or its token", async () => {
  const script = `
    import { createClient } from "@muster/connector";
    const { MUSTER_URL: url, MUSTER_TOKEN: token } = process.env;
    const attempt = async (options, signal) => (await createClient(options).accounts.me.query(undefined, { signal })).user.name;
    const tries = [{ url: url + "/w/acme/", token: token + "\\r\\n" }, { url: "muster" }, { token: "mst_a\\nb" }, { token: "mst_old" }];
    for (const options of tries) console.log(await attempt(options).catch((error) => error.code ?? error.message));
    console.log(await attempt({}, AbortSignal.abort()).catch((error) => error.name));`;
  const { stdout } = await device.shell("node --input-type=module", { cwd, env, input: script });
  expect(stdout.split("\n")).toEqual([
    "Owner",
    expect.stringContaining("set MUSTER_URL"),
    expect.stringContaining("no API token"),
    "UNAUTHORIZED",
    "AbortError",
  ]);
});
