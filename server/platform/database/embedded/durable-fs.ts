import fs from "node:fs";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { isSegment, keepSpareSegment } from "./spare-segment";

interface Stream {
  nfd: number;
  path: string;
}

/** The part of Emscripten's NODEFS that PGlite's types leave out. Files and folders alike have a host descriptor. */
interface NodeFsInternals {
  stream_ops: {
    fsync?: (stream: Stream) => number;
    write: (stream: Stream, bytes: Uint8Array, offset: number, length: number, position: number) => number;
  };
  tryFSOperation(operation: () => void): void;
}

/** PGlite's file system, with the fsync that it lacks. The hook is in place before Postgres starts or recovers. */
export class DurableFS extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    emscriptenOpts.preRun?.push((module) => {
      const nodefs = module.NODEFS as unknown as NodeFsInternals;
      nodefs.stream_ops.fsync = (stream): number => {
        // As Postgres does for its log. A full fsync would also wait for the file's time of change to be journalled.
        const sync = isSegment(stream.path) ? fs.fdatasyncSync : fs.fsyncSync;
        // Hands a failure to Postgres as an errno.
        nodefs.tryFSOperation(() => sync(stream.nfd));
        return 0;
      };
      const { write } = nodefs.stream_ops;
      const onWrite = keepSpareSegment(this.rootDir);
      nodefs.stream_ops.write = (stream, bytes, offset, length, position): number => {
        onWrite(stream.path, position + length);
        return write(stream, bytes, offset, length, position);
      };
    });
    return { emscriptenOpts };
  }
}
