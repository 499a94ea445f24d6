import { createHash } from "node:crypto";
import type { Game } from "../game.ts";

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
  /** It was given as a zip, which may be somebody else's. */
  readonly isZip?: boolean;
  /** It may depend on files that the hash does not cover. Its hash is then a new one in each process. */
  readonly hasUnknownFiles?: boolean;
}

/** The bots of a match or an arena, and what they play. */
export interface ResolvedBots {
  readonly game: Game;
  /** The checked text of the one data file, for `MatchSetup` and `installBot`. */
  readonly data?: string;
  /** Where it came from: a path, or "stock". */
  readonly dataSource?: string;
  readonly bots: readonly FrozenBot[];
}

/** The script that Node runs, in a bot of the kind `node`. */
export const NODE_ENTRY = "bot.cjs";

export function freeze(name: string, kind: FrozenBot["kind"], content: Uint8Array | string): FrozenBot {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const hash = createHash("sha256").update(`${kind}\n`).update(bytes).digest("hex");
  return { name, kind, hash, content: bytes };
}
