import { HEARTBEAT_MS } from "@muster/connector/protocol";
import { Alarm } from "../../platform/alarm";
import type { Services } from "../../platform/context";
import type { Tx } from "../../platform/database";
import { announceTrigger } from "./announce";
import { nextTime, type Schedule } from "./cron";
import { announceFired, fire, type Fired, recordSkip } from "./firing";
import { lockTrigger, scheduleOf, type TriggerRow } from "./row";

const MAX_COUNTED_MISSES = 1000;

/** The times from `first` until `now`. Past the limit they are not counted. */
function dueTimes(schedule: Schedule, first: Date, now: Date): Date[] {
  const times = [first];
  for (let time = nextTime(schedule, first); time && time <= now; time = nextTime(schedule, time)) {
    if (times.push(time) > MAX_COUNTED_MISSES) break;
  }
  return times;
}

/** However many times have passed, one run makes up for them. */
async function catchUp(tx: Tx, trigger: TriggerRow, now: Date): Promise<Fired | undefined> {
  const schedule = scheduleOf(trigger);
  if (!schedule || !trigger.nextAt) return undefined;
  await tx.trigger.update({ where: { id: trigger.id }, data: { nextAt: nextTime(schedule, now) } });
  const missed = dueTimes(schedule, trigger.nextAt, now);
  const key = missed.pop()?.toISOString();
  const at = missed.at(-1);
  if (at) await recordSkip(tx, trigger, { source: "schedule", at }, "missed", missed.length);
  return fire(tx, trigger, { source: "schedule", at: now, key });
}

/**
 * Fires the schedules that are due. A firing commits together with its schedule's next time, so it happens once
 * whichever servers call this, and whenever one of them dies.
 */
export async function fireDue({ db, bus, log }: Services, now = new Date()): Promise<void> {
  const due = { nextAt: { lte: now } };
  for (const { id } of await db.trigger.findMany({ where: due, select: { id: true }, orderBy: { nextAt: "asc" } })) {
    try {
      const { trigger, fired } = await db.$transaction(async (tx) => {
        const trigger = await lockTrigger(tx, id, due);
        return { trigger, fired: trigger && (await catchUp(tx, trigger, now)) };
      });
      if (trigger) announceTrigger(bus, trigger);
      if (fired) announceFired(bus, fired);
    } catch (error) {
      // It stays due, and holds up no other.
      log.error({ err: error, triggerId: id }, "A schedule could not fire");
    }
  }
}

/** Returns its stop function. */
export function startScheduler(services: Services): () => Promise<void> {
  const alarm: Alarm = new Alarm(
    async () => {
      // For what another server changes, and what failed.
      alarm.ringIn(HEARTBEAT_MS);
      const now = new Date();
      await fireDue(services, now);
      const { _min } = await services.db.trigger.aggregate({ where: { nextAt: { gt: now } }, _min: { nextAt: true } });
      if (_min.nextAt) alarm.ringIn(_min.nextAt.getTime() - Date.now());
    },
    (error) => {
      services.log.error(error, "The schedules could not be read");
    },
  );
  services.bus.onAnnounce(({ topic }) => {
    if (topic === "triggers") alarm.ringIn(1000);
  });
  alarm.ringIn(0);
  return () => alarm.stop();
}
