import { once } from "node:events";
import { createServer } from "node:http";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { fetchFor } from "./patient-fetch";

test("a call with a long time limit outwaits fetch's own", async () => {
  const held = [];
  const server = createServer((_request, response) => held.push(response)).listen(0, "127.0.0.1");
  const usual = getGlobalDispatcher();
  onTestFinished(() => {
    setGlobalDispatcher(usual);
    server.close().closeAllConnections();
  });
  await once(server, "listening");
  setGlobalDispatcher(new Agent({ headersTimeout: 50 }));
  const url = `http://127.0.0.1:${server.address().port}`;

  const patient = fetchFor({ timeoutMs: 3_600_000 })(url);
  await once(server, "request");
  await expect(fetchFor({})(url)).rejects.toMatchObject({ cause: { name: "HeadersTimeoutError" } });
  held[0].end("At last");
  expect(await (await patient).text()).toBe("At last");
});
