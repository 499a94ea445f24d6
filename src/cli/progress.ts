import { SingleBar } from "cli-progress";
import type { Progress } from "../arena/session.ts";

const LOG_INTERVAL_MS = 15_000;

/** The library's own can print "10m60s". It passes a word in place of a time that it cannot estimate. */
function formatTime(seconds: number): string {
  if (!Number.isFinite(seconds)) return "?";
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

/** A bar on a terminal's standard error, and a line now and then in a log. */
export function progressBar(): Progress {
  const bar = new SingleBar({
    format: "{bar} {value}/{total} games, {eta_formatted} left  {status}",
    formatTime,
    barsize: 20,
    etaBuffer: 200,
    clearOnComplete: true,
    // Cuts long lines itself. Its other way changes the terminal's mode, which a killed run cannot undo.
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: LOG_INTERVAL_MS,
  });
  return {
    start(file, played, total) {
      console.error(played > 0 ? `Going on after ${played} games in ${file}` : `Saving the games in ${file}`);
      bar.start(total, played, { status: "" });
    },
    update: (played, status) => bar.update(played, { status }),
    tell: (line) => console.error(bar.isActive && process.stderr.isTTY ? `\n${line}` : line),
    stop: () => bar.stop(),
  };
}
