/** Reading the CPU time is slow, so the wall clock fills in for this long. */
const FILL_MS = 0.2;

/** Makes `performance.now()` count this process's CPU time, so that a busy machine takes no time from a player. */
export function useCpuClock(): () => void {
  const wallClock = performance.now.bind(performance);
  const read = new Float64Array([-Infinity, 0]);
  performance.now = () => {
    const wall = wallClock();
    if (wall - read[0] > FILL_MS) {
      const { user, system } = process.cpuUsage();
      read[0] = wall;
      read[1] = (user + system) / 1000;
    }
    return read[1] + wall - read[0];
  };
  return () => {
    performance.now = wallClock;
  };
}
