import { lookup } from "node:dns";
import { request as httpRequest, type OutgoingHttpHeaders } from "node:http";
import { request as httpsRequest } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import type { Config } from "../../platform/config";

const TIMEOUT_MS = 10_000;
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const INTERNAL =
  "That is an internal address. The server's operator can allow those with MUSTER_ALLOW_INTERNAL_URLS=true.";

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/** The socket connects to the very addresses that are judged here, so a name cannot change in between. */
const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, { ...options, all: true }, (error, resolved) => {
    if (error) {
      callback(error, []);
      return;
    }
    const allowed = resolved.filter(({ address }) => isPublicAddress(address));
    const [first] = allowed;
    if (!first) callback(new Error(INTERNAL), []);
    else if (options.all) callback(null, allowed);
    else callback(null, first.address, first.family);
  });
};

export interface Outgoing {
  url: string;
  headers: OutgoingHttpHeaders;
  body: string | Buffer;
}

export interface Attempt {
  /** Absent if there was no answer. */
  status?: number;
  /** Null on success. */
  error: string | null;
}

function statusOf({ allowInternalUrls }: Config, { url, headers, body }: Outgoing): Promise<number> {
  return new Promise((resolve, reject) => {
    const target = new URL(url);
    // An address that is written out is never looked up.
    const host = target.hostname.replace(/^\[|\]$/g, "");
    if (!allowInternalUrls && isIP(host) && !isPublicAddress(host)) throw new Error(INTERNAL);
    const request = (target.protocol === "https:" ? httpsRequest : httpRequest)(target, {
      method: "POST",
      headers,
      agent: false,
      lookup: allowInternalUrls ? undefined : publicLookup,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    request.on("error", reject).on("response", (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    });
    request.on("close", () => {
      reject(new Error("The connection closed with no answer."));
    });
    request.end(body);
  });
}

/** Posts to an address that a user gave. Follows no redirect, reads no body, and never throws. */
export function post(config: Config, outgoing: Outgoing): Promise<Attempt> {
  return statusOf(config, outgoing).then(
    (status) => {
      const redirect = status >= 300 && status < 400 ? " Redirects are not followed: give the final address." : "";
      return { status, error: status >= 200 && status < 300 ? null : `It answered with status ${status}.${redirect}` };
    },
    (error: unknown) => {
      const { name, message, code = "It cannot be reached." } = error as NodeJS.ErrnoException;
      return { error: name === "AbortError" ? `No answer within ${TIMEOUT_MS / 1000} seconds.` : message || code };
    },
  );
}
