import { printable } from "../system/terminal.ts";

const SHOWN_CHARACTERS = 16_000;
const PROGRESS_EVERY_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** Shows a running game on standard error: what the bots log, and on a terminal the round. */
export class Echo {
  private readonly unfinished: string[];
  private readonly heard: number[];
  private progressAt = performance.now();

  constructor(seats: number) {
    this.unfinished = Array(seats).fill("");
    this.heard = Array(seats).fill(0);
  }

  stderr(seat: number, text: string): void {
    const room = SHOWN_CHARACTERS - this.heard[seat];
    this.heard[seat] += text.length;
    if (room < 0) return;
    const cut = text.length > room ? "\n(it logs more, which is saved beside the replay)\n" : "";
    const lines = (this.unfinished[seat] + text.slice(0, room) + cut).split("\n");
    this.unfinished[seat] = lines.pop() ?? "";
    this.print(lines.map((line) => `[bot ${seat}] ${printable(line)}\n`).join(""));
  }

  round(round: number): void {
    if (!process.stderr.isTTY || performance.now() - this.progressAt < PROGRESS_EVERY_MS) return;
    this.progressAt = performance.now();
    this.print(round < 0 ? "starting" : `round ${round}`);
  }

  /** Shows what is left of a bot's log. A crash explains itself at the very end, so that is never cut. */
  finish(seat: number, lastWords: string | undefined): void {
    if (lastWords && this.heard[seat] > SHOWN_CHARACTERS) {
      this.heard[seat] = 0;
      this.stderr(seat, `...${lastWords}`);
    }
    this.print(this.unfinished[seat] && `[bot ${seat}] ${printable(this.unfinished[seat])}\n`);
  }

  private print(text: string): void {
    process.stderr.write(process.stderr.isTTY ? CLEAR_LINE + text : text);
  }
}
