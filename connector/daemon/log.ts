import { basename, dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { createStream } from "rotating-file-stream";
import type { Log } from "../runner/host";
import type { Home } from "../state/home";

export function openLog(home: Home): { log: Log; close: () => Promise<void> } {
  const file = createStream(basename(home.logFile), {
    path: dirname(home.logFile),
    size: "5M",
    rotate: 3,
    mode: 0o600,
  });
  // A log that cannot be written must not take the runs down with it.
  file.on("error", console.error);
  return {
    log(message, agent = "daemon") {
      const text = stripVTControlCharacters(message).replace(/\p{Cc}+/gu, " ");
      if (file.writable) file.write(`${new Date().toISOString()} [${agent}] ${text}\n`);
    },
    close: () => new Promise((resolve) => file.end(resolve)),
  };
}
