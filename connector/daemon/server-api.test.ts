import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { query } from "./server-api";

test("a query is answered although the connection that was kept for it has gone silent", async () => {
  const used = new Set();
  const server = createServer(({ socket }, response) => {
    if (!used.has(socket)) response.end(JSON.stringify({ result: { data: used.add(socket).size } }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const ask = () => query(`http://127.0.0.1:${server.address().port}`, "any", {}, {});

  expect(await ask()).toBe(1);
  await new Promise(setImmediate);
  expect(await ask()).toBe(2);
});

test("the request that lost to its repeat is ended", async () => {
  let abandoned;
  const server = createServer((_request, response) => {
    if (abandoned) response.end(JSON.stringify({ result: { data: "second" } }));
    else abandoned = once(response, "close");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");

  // With no time limit of its own, only the answer to the repeat can end it.
  const init = { signal: new AbortController().signal };
  expect(await query(`http://127.0.0.1:${server.address().port}`, "any", {}, init)).toBe("second");
  await abandoned;
});
