/** An `import` of this module reads all of its getters, which loads the whole of `fetch` and doubles a command's start. */
export const { createServer, request } = process.getBuiltinModule("node:http");
