import { createHash } from "node:crypto";

/** A bot as it was at one moment, as plain data. `installBot` makes it ready to play. */
export interface FrozenBot {
  /** For people. Two bots may share one. */
  readonly name: string;
  readonly kind: "built-in" | "node" | "python" | "make" | "command";
  /** Of the kind and the content, in hex. */
  readonly hash: string;
  /**
   * A built-in's name, or a zip of all the bot's files: either can go to another machine.
   * A command line cannot, since it only points to files on this one.
   */
  readonly content: Uint8Array;
}

/** The script that Node runs, in a bot of the kind `node`. */
export const NODE_ENTRY = "bot.cjs";

export function freeze(name: string, kind: FrozenBot["kind"], content: Uint8Array | string): FrozenBot {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const hash = createHash("sha256").update(`${kind}\n`).update(bytes).digest("hex");
  return { name, kind, hash, content: bytes };
}
