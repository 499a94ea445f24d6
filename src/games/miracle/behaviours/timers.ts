interface Timer {
  readonly interval: number;
  readonly callback: () => void;
  ticksLeft: number;
  runsLeft: number;
}

export class Timers {
  private readonly running = new Set<Timer>();

  /** Returns a function that stops the timer. */
  add(interval: number, callback: () => void, times: number): () => void {
    if (!Number.isInteger(interval) || interval < 1 || !Number.isInteger(times) || times < 0) {
      throw new RangeError(
        `A timer runs every 1 or more ticks, a whole number of times or 0 for ever; not every ${interval}, ${times} times.`,
      );
    }
    const timer = { interval, callback, ticksLeft: interval, runsLeft: times === 0 ? Infinity : times };
    this.running.add(timer);
    return () => void this.running.delete(timer);
  }

  tick(): void {
    // A callback may add or stop timers. One that it adds starts counting at the next tick.
    for (const timer of [...this.running]) {
      if (!this.running.has(timer) || --timer.ticksLeft > 0) continue;
      timer.ticksLeft = timer.interval;
      if (--timer.runsLeft === 0) this.running.delete(timer);
      timer.callback();
    }
  }
}
