import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isNotFound } from "../../platform/files";
import { parseLine } from "../../platform/json-lines";
import { store } from "../../platform/stored";
import type { Home } from "../../state/home";
import { JobSpec } from "./spec";

/** Jobs that have no journal yet, and requests to cancel. Both are files, so they outlast whoever made them. */
export class JobQueue {
  readonly cancelFolder: string;
  private readonly folder: string;

  constructor(home: Home) {
    this.folder = home.folder("runs", "queued");
    this.cancelFolder = home.folder("runs", "cancel");
  }

  add(spec: JobSpec): Promise<void> {
    return store(this.path(spec.id), spec);
  }

  get(id: string): JobSpec | undefined {
    try {
      return existsSync(this.path(id)) ? parseLine(JobSpec, readFileSync(this.path(id), "utf8")) : undefined;
    } catch (error) {
      // Another process may start the job at any moment, so there is no use in looking first.
      if (isNotFound(error)) return undefined;
      throw error;
    }
  }

  ids(): string[] {
    return readdirSync(this.folder).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
  }

  remove(id: string): void {
    rmSync(this.path(id), { force: true });
  }

  requestCancel(id: string): void {
    writeFileSync(join(this.cancelFolder, id), "");
  }

  takeCancellations(): string[] {
    const ids = existsSync(this.cancelFolder) ? readdirSync(this.cancelFolder) : [];
    for (const id of ids) rmSync(join(this.cancelFolder, id), { force: true });
    return ids;
  }

  private path(id: string): string {
    return join(this.folder, `${id}.json`);
  }
}
