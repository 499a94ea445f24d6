import { createHash } from "node:crypto";
import type { Game, Logic } from "../game.ts";
import type { Project } from "../project/project.ts";

/** How a bot stands to the commit that it was made from. */
export interface Revision {
  /** The commit's full hash, which names the same bot later. */
  readonly hash: string;
  /** The files and packages that it has as they are today, since the commit does not say how they were. */
  readonly borrowed: readonly string[];
  /** The packages that it has in another version than the commit did. */
  readonly otherPackages: readonly string[];
}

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
  readonly source?: Revision;
  /** It was given as a zip, which may be somebody else's. */
  readonly isZip?: boolean;
  /** It may depend on files that the hash does not cover. Its hash is then a new one in each process. */
  readonly hasUnknownFiles?: boolean;
}

/** A logic is kept as a bot is: a folder as a zip, and anything else as a command line. */
export interface FrozenLogic extends FrozenBot {
  readonly config?: Logic["config"];
}

/** The bots of a match or an arena, and what they play. */
export interface ResolvedBots {
  readonly game: Game;
  /** The checked text of the one data file, for `MatchSetup` and `installBot`. */
  readonly data?: string;
  /** Where it came from: a path, or "stock". */
  readonly dataSource?: string;
  /** What `game.logic` was installed from. */
  readonly logic?: FrozenLogic;
  readonly bots: readonly FrozenBot[];
  /** For each bot that was bundled from the user's files: its project. */
  readonly projects?: readonly (Project | undefined)[];
}

/** The script that Node runs, in a bot of the kind `node`. */
export const NODE_ENTRY = "bot.cjs";

export function freeze(name: string, kind: FrozenBot["kind"], content: Uint8Array | string): FrozenBot {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const hash = createHash("sha256").update(`${kind}\n`).update(bytes).digest("hex");
  return { name, kind, hash, content: bytes };
}
