/** Runs in a bot's process, and takes the time that it stands still in a debugger off all its clocks. */
import { Session } from "node:inspector";

const NANOSECONDS_PER_MS = 1e6;
const NANOSECONDS_PER_SECOND = 1_000_000_000n;

const realNow = performance.now.bind(performance);
let pausedAt: number | undefined;
let pausedMs = 0;
const now = (): number => (pausedAt ?? realNow()) - pausedMs;

const session = new Session();
session.connect();
// This session only listens. It must not keep the bot paused, or pause it, once the user's debugger has left.
session.on("Debugger.paused", () => {
  pausedAt ??= realNow();
  session.post("Debugger.setSkipAllPauses", { skip: true });
});
session.on("Debugger.resumed", () => {
  pausedMs = realNow() - now();
  pausedAt = undefined;
  session.post("Debugger.setSkipAllPauses", { skip: false });
});
session.post("Debugger.enable");
session.post("Debugger.setBreakpointsActive", { active: false });

const date = (): number => Math.floor(performance.timeOrigin + now());
const nanoseconds = (): bigint => BigInt(Math.round(now() * NANOSECONDS_PER_MS));

function hrtime([seconds, rest]: [number, number] = [0, 0]): [number, number] {
  const passed = nanoseconds() - BigInt(seconds) * NANOSECONDS_PER_SECOND - BigInt(rest);
  return [Number(passed / NANOSECONDS_PER_SECOND), Number(passed % NANOSECONDS_PER_SECOND)];
}

performance.now = now;
process.hrtime = Object.assign(hrtime, { bigint: nanoseconds });
process.uptime = () => now() / 1000;
Date.now = date;
globalThis.Date = new Proxy(Date, {
  construct: (real, args, made) => Reflect.construct(real, args.length > 0 ? args : [date()], made),
});
