import { readExactly, writeAll } from "./blocking.ts";
import { guardOutput } from "./output.ts";

/** A bot's blocking line to the judger. Tests and in-process games bring their own. */
export interface Channel {
  /** The next message. The standard channel exits the process at the end of input. */
  receive(): string;
  send(text: string): void;
  /**
   * Tells a local judger which messages will be sent next, for as long as each gets the expected answer, which
   * saves their round trips. The caller must then send just those.
   */
  sendAhead?(exchanges: readonly Exchange[]): void;
}

/** Neither text has a line break. */
export type Exchange = readonly [message: string, expectedAnswer: string];

const STDIN = 0;
const STDOUT = 1;
/** A message to the bot starts with its length in ASCII digits, one from the bot with a big-endian integer. */
const INCOMING_HEADER_BYTES = 6;
const OUTGOING_HEADER_BYTES = 4;

const readOrExit = (length: number): string => (readExactly(STDIN, length) ?? process.exit(0)).toString();

function receive(): string {
  const header = readOrExit(INCOMING_HEADER_BYTES);
  if (!/^\d+$/.test(header)) {
    throw new Error(
      `Expected a message's length in six digits, but read ${JSON.stringify(header)}. ` +
        "A bot is started by a judger: try npm run judge.",
    );
  }
  return readOrExit(Number(header));
}

/** Writes one message to the judger, after its length. Exits the process if the judger has gone. */
export function sendFrame(body: string | Uint8Array): void {
  const length = Buffer.byteLength(body);
  const frame = Buffer.allocUnsafe(OUTGOING_HEADER_BYTES + length);
  frame.writeInt32BE(length);
  if (typeof body === "string") frame.write(body, OUTGOING_HEADER_BYTES);
  else frame.set(body, OUTGOING_HEADER_BYTES);
  if (!writeAll(STDOUT, frame)) process.exit(0);
}

/** Where the host of warm games keeps the channel of the game in play. */
export const LENT_CHANNEL = Symbol.for("miracle-kit.channel");

/** Takes standard input and output for the protocol. From here on, whatever is printed goes to the log. */
export function openChannel(): Channel {
  guardOutput();
  return (globalThis as { [LENT_CHANNEL]?: Channel })[LENT_CHANNEL] ?? { receive, send: sendFrame };
}
