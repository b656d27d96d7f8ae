import { accessSync, constants, existsSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { Effect, FileEffect } from "./effects";
import { locate } from "./paths";
import type { Policy } from "./policy";
import { guardedFilesIn, ruledFilesIn, type Scope } from "./search";

const NO_FILE = /^\/dev\/(null|stdin|stdout|stderr)$/;

/** Turns the paths that a call names into effects, by looking at the disk from one folder. Null is an unknown path. */
export class Files {
  readonly home: string;
  readonly root: string;

  constructor(
    private readonly policy: Policy,
    /** As a shell keeps it, with its links unresolved. */
    readonly cwd: string | null,
  ) {
    this.home = policy.userHome;
    this.root = policy.root;
  }

  within(folder: string | null): Files {
    return new Files(this.policy, this.real(folder) && resolve(this.cwd ?? "", folder ?? ""));
  }

  canEnter(): boolean {
    try {
      accessSync(this.cwd ?? "", constants.X_OK);
      return this.isFolder(".");
    } catch {
      return false;
    }
  }

  exists(path: string | null): boolean {
    return path !== "" && existsSync(this.real(path) ?? "");
  }

  isFolder(path: string | null): boolean {
    return this.exists(path) && statSync(this.real(path) ?? "").isDirectory();
  }

  list(path: string | null): FileEffect {
    return this.effect("list", path);
  }

  read(path: string | null): FileEffect {
    return NO_FILE.test(path ?? "") ? this.effect("list", this.root) : this.effect("read", path);
  }

  write(path: string | null, deep = false): Effect[] {
    return NO_FILE.test(path ?? "") ? [] : [{ ...this.effect("write", path), deep: deep && this.isFolder(path) }];
  }

  /** Removes a file, or a folder with all that it holds. With `globs`, only what those match in it. */
  remove(path: string | null, globs: string[] = []): Effect[] {
    const folder = this.isFolder(path) ? this.real(path) : null;
    const within = folder ? ruledFilesIn(folder, globs, this.policy) : [];
    return [...this.write(path, true), ...within.map((file) => ({ type: "write" as const, path: file }))];
  }

  /** An argument of an unknown program counts as read if there is such a file. */
  mentioned(word: string, deep = false): Effect[] {
    const isThere = word !== "" && existsSync(isAbsolute(word) ? word : `${this.cwd ?? this.root}/${word}`);
    return isThere ? [{ ...this.read(word), deep }] : [];
  }

  /** Reads a file, or all that a search sees in a folder. */
  search(path: string | null, scope: Scope): Effect[] {
    const whole = { ...this.read(path), deep: true };
    if (!whole.path || !this.isFolder(path)) return [whole];
    return [
      whole,
      ...guardedFilesIn(whole.path, scope, this.policy).map((file) => ({ type: "read" as const, path: file })),
    ];
  }

  private real(path: string | null): string | null {
    return path === null || (this.cwd === null && !isAbsolute(path)) ? null : locate(this.cwd ?? "", path);
  }

  private effect(type: FileEffect["type"], named: string | null): FileEffect {
    const path = this.real(named);
    const alias = path && resolve(this.cwd ?? "", named ?? "");
    return alias && alias !== path ? { type, path, alias } : { type, path };
  }
}
