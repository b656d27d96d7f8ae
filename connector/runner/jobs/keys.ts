import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readStored, store } from "../../platform/stored";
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
    const holder = readStored(Holder, join(this.folder, name));
    return holder && this.exists(holder.id) ? holder : undefined;
  }

  give({ name, input }: JobKey, id: string): Promise<void> {
    return store(join(this.folder, name), { id, input });
  }

  prune(): void {
    for (const name of readdirSync(this.folder)) if (!this.holder(name)) rmSync(join(this.folder, name));
  }
}
