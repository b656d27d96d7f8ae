import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { isLoopback } from "@muster/connector/protocol";
import proxyAddr from "proxy-addr";
import type { Config } from "../platform/config";

type Address = Pick<Config, "host" | "publicUrl">;

// Narrower than a URL allows, because the host ends up in a command that people paste into a shell.
const HOST = /^([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?$/i;

/** The address under which the caller reaches this server. */
export function requestOrigin(config: Address, headers: IncomingHttpHeaders): string {
  return config.publicUrl ?? `http://${headers.host ?? ""}`;
}

/** Where a request comes from, by the word of trusted proxies alone. */
export function clientAddress({ isTrustedProxy }: Config, request: IncomingMessage): string {
  return proxyAddr(request, isTrustedProxy);
}

/** Why a request must be refused, if another site is behind it. */
export function foreignRequest(config: Address, { host = "", origin }: IncomingHttpHeaders): string | undefined {
  const hostname = HOST.exec(host)?.[1]?.toLowerCase();
  if (!hostname) return "The Host header is missing or malformed.";
  // A name that another site has pointed at 127.0.0.1 must not reach a server meant for this machine alone.
  const isOurs = isLoopback(hostname) || (config.publicUrl && hostname === new URL(config.publicUrl).hostname);
  if (isLoopback(config.host) && !isOurs) return "This server does not answer to that name. Set PUBLIC_URL to it.";
  if (origin === undefined || origin === config.publicUrl || origin === `http://${host}`) return undefined;
  return "Requests from other sites are refused. Behind a proxy, set PUBLIC_URL to the address that people open.";
}
