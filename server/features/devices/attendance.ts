import { LIVE_STATUSES } from "@muster/connector/protocol";
import { Batcher } from "../../platform/batcher";
import type { Services } from "../../platform/context";
import { type Db, Prisma } from "../../platform/database";
import { spaceOut } from "../../platform/space-out";

/** Thousands of heartbeats then cost fifty commits a second. */
const PAUSE_MS = 20;
const MAX_BATCH = 1000;

export interface Visit {
  deviceId: string;
  workspaceId: string;
  socketId: string;
}

/** Tells whether a device that has been seen needs any further query. */
export interface Standing {
  hasLiveRuns: boolean;
  profileDigest: string | null;
}

type Mark = Visit & { isLeaving: boolean };

/** Leaves out a device that is unpaired, or is leaving when a newer connection has taken this one's place. */
async function store(db: Db, marks: Mark[], locked: "skip" | "await"): Promise<Map<string, Standing>> {
  const rows = await db.$queryRaw<({ id: string } & Standing)[]>`
    WITH mark AS (
      SELECT mark.* FROM unnest(
        ${marks.map(({ deviceId }) => deviceId)}::uuid[],
        ${marks.map(({ socketId }) => socketId)}::text[],
        ${marks.map(({ isLeaving }) => isLeaving)}::boolean[]
      ) AS mark(id, socket, leaving) JOIN "Device" device USING (id)
      WHERE device."unpairedAt" IS NULL AND (NOT leaving OR device."socketId" = socket)
      FOR NO KEY UPDATE OF device ${locked === "skip" ? Prisma.sql`SKIP LOCKED` : Prisma.empty}
    )
    UPDATE "Device" device
    SET "socketId" = CASE WHEN NOT leaving THEN socket END,
      "lastSeenAt" = CASE WHEN leaving THEN "lastSeenAt" ELSE ${new Date()}::timestamptz END
    FROM mark WHERE device.id = mark.id
    RETURNING device.id, "profileDigest", EXISTS (
      SELECT FROM "Run" WHERE "deviceId" = device.id AND status = ANY(${[...LIVE_STATUSES]}::"RunStatus"[])
    ) AS "hasLiveRuns"`;
  return new Map(rows.map(({ id, ...standing }) => [id, standing]));
}

/** Records which devices are connected, for many of them in one statement. */
export class Attendance {
  /** Tells a workspace that a device came or went. Each time its viewers read their lists again. */
  readonly announce: (workspaceId: string) => void;
  private readonly db: Db;
  private readonly batcher: Batcher<Mark, Standing>;
  private readonly pending = new Map<string, Promise<unknown>>();

  constructor({ db, bus }: Services) {
    this.db = db;
    this.announce = spaceOut((workspaceId) => bus.announce({ workspaceId }, { topic: "devices" }));
    this.batcher = new Batcher({
      fullAt: MAX_BATCH,
      pauseMs: PAUSE_MS,
      keyOf: ({ deviceId }) => deviceId,
      work: (marks) => store(db, marks, "skip"),
    });
  }

  /** Undefined when the device has been unpaired. */
  markSeen(visit: Visit): Promise<Standing | undefined> {
    return this.mark({ ...visit, isLeaving: false });
  }

  async markGone(visit: Visit): Promise<void> {
    if (await this.mark({ ...visit, isLeaving: true })) this.announce(visit.workspaceId);
  }

  /** Resolves when all that has been marked so far is stored, or has failed. */
  async settled(): Promise<void> {
    await Promise.all(this.pending.values());
  }

  /** One device's marks are stored in order. */
  private mark(mark: Mark): Promise<Standing | undefined> {
    const { deviceId } = mark;
    const stored = Promise.resolve(this.pending.get(deviceId)).then(
      // A batch waits for no row's lock, so that it can neither hold up the others nor deadlock.
      async () => (await this.batcher.add(mark)) ?? (await store(this.db, [mark], "await")).get(deviceId),
    );
    const settled: Promise<unknown> = stored
      .catch(() => undefined)
      .then(() => this.pending.get(deviceId) === settled && this.pending.delete(deviceId));
    this.pending.set(deviceId, settled);
    return stored;
  }
}
