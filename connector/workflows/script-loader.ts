// Loaded before a script with `--import`, and once more by Node as that script's module hooks.
import { register, type ResolveHook } from "node:module";
import { isMainThread } from "node:worker_threads";

const PACKAGE = "@muster/connector";

if (isMainThread) register(import.meta.url);

/** A script's own copy of the package comes first. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (specifier !== PACKAGE) throw error;
    return next(new URL("index.js", import.meta.url).href, context);
  }
};
