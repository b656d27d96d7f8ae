import { statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient, createOwner } from "../fixtures/api";
import { freePort } from "../fixtures/ports";
import { TestServer } from "../fixtures/server";

let server;
beforeAll(async () => (server = await TestServer.start({ MUSTER_SETUP_TOKEN: "" })));
afterAll(() => server.stop());

test.each([
  ["a taken port", async () => ({ PORT: server.env.PORT }), /^Error: Port \d+ is taken\..*PORT=.*\n$/],
  ["a second server", async () => ({ MUSTER_DATA_DIR: server.env.MUSTER_DATA_DIR }), /^[^\n]*MUSTER_DATA_DIR[^\n]*\n$/],
  [
    "an unreachable database",
    async () => ({ DATABASE_URL: `postgres://muster:secret@127.0.0.1:${await freePort()}/muster` }),
    /^(?!.*secret)[^\n]*DATABASE_URL[^\n]*\n$/,
  ],
  ["a bad setting", async () => ({ PORT: "http" }), /^Error: PORT: must be a number.*\n$/],
])("%s gets one line with the cause and the remedy", async (_name, env, line) => {
  await expect(TestServer.start(await env())).rejects.toThrow(line);
});

test("secrets are generated, private, and kept across a restart", async () => {
  const link = server.setupUrl;
  expect(link).toMatch(/token=[\w-]{43}$/);
  expect(statSync(join(server.env.MUSTER_DATA_DIR, "database")).mode & 0o077).toBe(0);
  await server.stop();
  server.output = "";
  await server.launch();
  expect(server.setupUrl).toBe(link);
  expect(await apiClient(server.url).setup.status.query()).toEqual({ needed: true, providers: [] });
});

test("behind a TLS proxy, cookies and the pairing command use the public address", async () => {
  const PORT = String(await freePort());
  const proxied = await TestServer.start({ PORT, PUBLIC_URL: "https://Muster.example/" });
  try {
    const local = `http://localhost:${PORT}`;
    const { api, workspace } = await createOwner(local);
    const offer = await api.devices.createPairingCode.mutate({ workspace });
    expect(offer).toMatchObject({ loopbackOnly: false, plainHttp: false });
    expect(offer.command).toBe(
      `npm install -g https://muster.example/connector.tgz && agent-connector device connect ${offer.code} --server https://muster.example`,
    );
    const csrf = await fetch(`${local}/api/auth/csrf`, { headers: { origin: "https://muster.example" } });
    expect(csrf.headers.getSetCookie()[0]).toContain("Secure");
  } finally {
    await proxied.stop();
  }
});
