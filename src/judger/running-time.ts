/** The judger's time, which stands still while the judger does: after Ctrl-Z, in a laptop's sleep, or in work of its own. */

const BEAT_MS = 50;
/** A busy machine makes a beat late, but not by this much. */
const STALL_MS = 250;

let lastBeat: number | undefined;
let stalledMs = 0;

export const runningTime = {
  /** In milliseconds. */
  now(): number {
    const now = performance.now();
    if (lastBeat === undefined) setInterval(() => runningTime.now(), BEAT_MS).unref();
    else if (now - lastBeat > STALL_MS) stalledMs += now - lastBeat;
    lastBeat = now;
    return now - stalledMs;
  },
};
