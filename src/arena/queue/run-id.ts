import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { shortHash } from "../session.ts";

export const newRunId = (): string => `${shortHash(hostname())}-${process.pid}-${randomUUID()}`;

/** Whether a run's arena was on this machine and has died, so that nobody need wait for the run to expire. */
export function isAbandoned(run: string): boolean {
  const [host, pid] = run.split("-");
  if (host !== shortHash(hostname())) return false;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
