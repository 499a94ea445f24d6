import { constants } from "node:os";

const GRACE_MS = 3000;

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
