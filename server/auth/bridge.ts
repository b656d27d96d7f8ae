import type { IncomingHttpHeaders } from "node:http";
import type { AuthOptions } from "next-auth";

type OptionsFor = (headers: IncomingHttpHeaders) => AuthOptions;

// Next bundles its own copy of every module, so its one link to the running server is this global.
declare global {
  var musterAuthOptions: OptionsFor | undefined;
}

export function provideAuthOptions(optionsFor: OptionsFor): void {
  globalThis.musterAuthOptions = optionsFor;
}

export function authOptions(headers: Headers): AuthOptions {
  if (!globalThis.musterAuthOptions) throw new Error("Next is running without the Muster server. Use: npm start");
  return globalThis.musterAuthOptions(Object.fromEntries(headers));
}
