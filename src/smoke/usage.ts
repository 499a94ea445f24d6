import { readFileSync } from "node:fs";
import { descendants } from "../system/processes.ts";

/** The most that a bot, with the processes that it started, was seen to use. Both stay 0 off Linux. */
export class Usage {
  threads = 0;
  bytes = 0;

  sample(pid: number): void {
    // strace forks a few times before it starts the bot.
    const statuses = [pid, ...descendants(pid)]
      .map(readStatus)
      .filter((status) => !status.startsWith("Name:\tstrace\n"));
    const total = (field: string): number =>
      statuses.reduce(
        (sum, status) => sum + Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0),
        0,
      );
    this.threads = Math.max(this.threads, total("Threads"));
    // The kernel keeps the peak, so none is missed between two samples.
    this.bytes = Math.max(this.bytes, total("VmHWM") * 1024);
  }
}

function readStatus(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/status`, "latin1");
  } catch {
    // The process has ended.
    return "";
  }
}
