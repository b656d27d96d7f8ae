import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { parseLine } from "../../drivers/json-lines";
import type { Home } from "../../state/home";

const Digest = z.hash("sha256");

/** The digests of a caller's key, and of the input that it came with. */
export const JobKey = z.object({ name: Digest, input: Digest });
export type JobKey = z.infer<typeof JobKey>;

const Holder = z.object({ id: z.uuid(), input: Digest });
type Holder = z.infer<typeof Holder>;

/** Which job each key stands for. A key is free again once its job has been deleted. */
export class JobKeys {
  private readonly folder: string;

  constructor(
    home: Home,
    private readonly exists: (id: string) => boolean,
  ) {
    this.folder = home.folder("runs", "keys");
  }

  holder(name: string): Holder | undefined {
    const path = join(this.folder, name);
    const holder = existsSync(path) ? parseLine(Holder, readFileSync(path, "utf8")) : undefined;
    return holder && this.exists(holder.id) ? holder : undefined;
  }

  give({ name, input }: JobKey, id: string): Promise<void> {
    return writeFileAtomic(join(this.folder, name), JSON.stringify({ id, input }), { mode: 0o600 });
  }

  prune(): void {
    for (const name of readdirSync(this.folder)) if (!this.holder(name)) rmSync(join(this.folder, name));
  }
}
