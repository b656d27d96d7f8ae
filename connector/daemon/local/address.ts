import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Home } from "../../state/home";

const MAX_SOCKET_PATH_BYTES = 100;

/**
 * The daemon's socket lies in a folder that only the owner can enter, and that is its access control. It is in the
 * home, where nothing cleans it away, unless that path is too long for a socket: then a file there says where it is.
 */
export class SocketAddress {
  readonly pointer: string;
  private readonly inHome: string | undefined;

  constructor(home: Home) {
    const path = join(home.folder("daemon"), "socket");
    this.pointer = join(home.folder("daemon"), "address");
    this.inHome = process.platform !== "win32" && Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES ? path : undefined;
  }

  read(): string | undefined {
    return this.inHome ?? (existsSync(this.pointer) ? readFileSync(this.pointer, "utf8") : undefined);
  }

  /** For a new daemon, once it is certain that there is no other. */
  claim(): { path: string; release: () => void } {
    if (this.inHome) {
      rmSync(this.inHome, { force: true });
      return { path: this.inHome, release: () => undefined };
    }
    const folder = mkdtempSync(join(tmpdir(), "agn-"));
    const path = process.platform === "win32" ? join("\\\\?\\pipe", folder) : join(folder, "socket");
    writeFileAtomic.sync(this.pointer, path, { mode: 0o600 });
    return { path, release: () => rmSync(folder, { recursive: true, force: true }) };
  }
}
