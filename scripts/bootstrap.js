// Runs before any dependency is installed, so it is plain JavaScript on Node's own modules.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const root = path.resolve(path.dirname(fileURLToPath(import.meta.url)), "..");

/**
 * Installs and builds whatever is out of date, or ends the process saying why it cannot.
 * @param {string[]} targets What to build; everything if empty.
 */
export function bootstrap(targets) {
  checkNode();
  if (!isInstalled()) install();
  // In a process of its own, so that the server does not carry the build's memory.
  const build = spawnSync(process.execPath, ["--import", "tsx", "scripts/build/main.ts", ...targets], {
    cwd: root,
    stdio: "inherit",
  });
  if (build.status !== 0) process.exit(1);
}

function checkNode() {
  const oldest = readJson("package.json").engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) >= 0) return;
  fail(
    `Muster needs Node.js ${oldest} or later, and this is ${process.versions.node}. Get it from https://nodejs.org.`,
  );
}

/** Compares the lockfile with the record that npm writes at the end of every install, whoever ran it. */
function isInstalled() {
  const record = "node_modules/.package-lock.json";
  if (!existsSync(path.join(root, record))) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson("package-lock.json").packages).every(([place, wanted]) => {
    if (!place.includes("node_modules/")) return true;
    return place in installed ? installed[place].version === wanted.version : wanted.optional || wanted.devOptional;
  });
}

function install() {
  process.stderr.write("Installing dependencies...\n");
  // No dependency needs its install script; Prisma's would download an engine that Muster does not use.
  const flags = ["--include=dev", "--include=optional", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"];
  const npm = spawnSync("npm", ["install", ...flags, "--loglevel=warn"], { cwd: root, encoding: "utf8" });
  if (npm.status === 0) return;
  const output = npm.error ? npm.error.message : npm.stdout + npm.stderr;
  fail(`${output}\nThe dependencies could not be installed. Mend what npm reports above, and run this again.`);
}

function readJson(file) {
  return JSON.parse(readFileSync(path.join(root, file), "utf8"));
}

function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}
