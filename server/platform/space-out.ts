const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8000;

/** Acts on a key at once. Calls that follow closely share one more action, after pauses that grow while they go on. */
export function spaceOut(act: (key: string) => void): (key: string) => void {
  const isDue = new Map<string, boolean>();
  function actAndPause(key: string, pauseMs: number): void {
    isDue.set(key, false);
    setTimeout(() => {
      if (isDue.get(key)) actAndPause(key, Math.min(2 * pauseMs, LONGEST_PAUSE_MS));
      else isDue.delete(key);
    }, pauseMs).unref();
    act(key);
  }
  return (key) => {
    if (isDue.has(key)) isDue.set(key, true);
    else actAndPause(key, FIRST_PAUSE_MS);
  };
}
