import type { AuthOptions } from "next-auth";

// Next bundles its own copy of every module, so its one link to the running server is this global.
declare global {
  var musterAuthOptions: AuthOptions | undefined;
}

export function provideAuthOptions(options: AuthOptions): void {
  globalThis.musterAuthOptions = options;
}

export function authOptions(): AuthOptions {
  if (!globalThis.musterAuthOptions) throw new Error("Next is running without the Muster server. Use: npm start");
  return globalThis.musterAuthOptions;
}
