// Loaded before a script with `--import`.
import { registerHooks } from "node:module";

const PACKAGE = "@muster/connector";

registerHooks({
  // A script's own copy of the package comes first.
  resolve(specifier, context, next) {
    try {
      return next(specifier, context);
    } catch (error) {
      if (specifier !== PACKAGE) throw error;
      return { url: new URL("index.js", import.meta.url).href, shortCircuit: true };
    }
  },
});
