/** How a long run shows its progress, and how the user stops it. */
import { constants } from "node:os";
import { SingleBar } from "cli-progress";
import type { Progress } from "../arena/play/jobs.ts";

const LOG_INTERVAL_MS = 15_000;
const GRACE_MS = 3000;

const FORMATS = {
  games: "{bar} {value}/{total} games, {eta_formatted} left  {status}",
  percent: "{bar} {percentage}%, {eta_formatted} left  {status}",
  // A test mostly stops long before its last game, so a time left would mislead.
  test: "{value} games so far  {status}",
};

/** The library's own can print "10m60s". It passes a word in place of a time that it cannot estimate. */
function formatTime(seconds: number): string {
  if (!Number.isFinite(seconds)) return "?";
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

/** A bar on a terminal's standard error, and a line now and then in a log. */
export function progressBar(counting: keyof typeof FORMATS = "games"): Progress {
  const bar = new SingleBar({
    format: FORMATS[counting],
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
    start: (played, total) => bar.start(total, played, { status: "" }),
    update: (played, status) => bar.update(played, { status }),
    tell: (line) => console.error(bar.isActive && process.stderr.isTTY ? `\n${line}` : line),
    stop: () => bar.stop(),
  };
}

/** Fires on Ctrl-C or a request to end, after which the command has a moment to report and tidy up. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  // `on`, not `once`: npm passes on the Ctrl-C that the terminal has already sent.
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.on(name, () => {
      process.exitCode = 128 + constants.signals[name];
      controller.abort();
      setTimeout(() => process.exit(), GRACE_MS).unref();
    });
  }
  return controller.signal;
}
