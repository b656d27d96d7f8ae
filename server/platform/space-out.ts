const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15_000;

/**
 * Acts on a key at once. Calls that follow closely share one more action, after pauses that grow while they go on, and
 * with the number of keys that are busy, as all are after a restart.
 */
export function spaceOut(act: (key: string) => void): (key: string) => void {
  const isDue = new Map<string, boolean>();
  function actAndPause(key: string, leastPauseMs: number): void {
    isDue.set(key, false);
    const pauseMs = Math.min(Math.max(leastPauseMs, FIRST_PAUSE_MS * isDue.size), LONGEST_PAUSE_MS);
    setTimeout(() => {
      if (isDue.get(key)) actAndPause(key, 2 * pauseMs);
      else isDue.delete(key);
    }, pauseMs).unref();
    act(key);
  }
  return (key) => {
    if (isDue.has(key)) isDue.set(key, true);
    else actAndPause(key, FIRST_PAUSE_MS);
  };
}
