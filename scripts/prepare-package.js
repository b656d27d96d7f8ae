// npm runs this before it packs, which it also does to install from a git URL.
import process from "node:process";
import { bootstrap } from "./bootstrap.js";

// It runs it after installing a checkout's dependencies too, where each command builds only what it needs.
const { npm_command: command, npm_config_local_prefix: project } = process.env;
if (command === "pack" || command === "publish" || project !== process.cwd()) bootstrap([]);
