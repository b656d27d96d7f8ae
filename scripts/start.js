import process from "node:process";
import { fileURLToPath, URL } from "node:url";
import { bootstrap } from "./bootstrap.js";

bootstrap([]);

// In this process, so that signals reach the server itself.
const cli = new URL("../dist/server/cli.js", import.meta.url);
process.argv[1] = fileURLToPath(cli);
import(cli.href);
