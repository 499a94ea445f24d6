/** What the page and its server tell each other, as JSON. */
import * as v from "valibot";
import type { Seat } from "../../../game.ts";
import type { KnownSetup, Plan } from "../../../games/view/game-view.ts";

/** Names one turn of the person's, so that what a second tab says too late is ignored. */
const turn = v.number();

export const requestSchema = v.variant("kind", [
  v.object({
    kind: v.literal("start"),
    seat: v.picklist([0, 1]),
    greeting: v.string(),
    from: v.optional(v.string()),
  }),
  /** The turn so far, which can still be undone. The server keeps it for a reload. */
  v.object({ kind: v.literal("draft"), turn, operations: v.array(v.unknown()) }),
  v.object({ kind: v.literal("finish"), turn, messages: v.array(v.string()) }),
  v.object({ kind: v.literal("resign") }),
  v.object({ kind: v.literal("hint"), position: v.string() }),
]);

export type Request = v.InferOutput<typeof requestSchema>;

/** The game on the board: one that the person plays or played, or the file that the command was given. */
export interface GameReport {
  readonly kind: "game";
  /** Changes with each new game. */
  readonly id: number;
  readonly opponent: string;
  readonly setup: KnownSetup;
  /** In base64. */
  readonly replay?: string;
  /** The person's; missing before the first game. */
  readonly seat?: Seat;
  /** Set while the judger waits for the person. */
  readonly turn?: number;
  readonly draft?: Plan;
  readonly end?: GameEnd;
}

export interface GameEnd {
  readonly winner: number | null;
  /** In English, and in the page's phrases. */
  readonly reason: string;
  readonly hasResigned: boolean;
  /** The end of the log of a bot that failed. */
  readonly lastWords?: string;
  readonly savedAs?: string;
}

export interface HintReport {
  readonly kind: "hint";
  readonly position: string;
  /** Missing for the kit's default bot. */
  readonly adviser?: string;
  readonly steps?: Plan;
  /** The mover's, if the bot rates its plans so. */
  readonly chance?: number;
  /** Why there are no steps. */
  readonly fault?: string;
}

export type Report =
  | GameReport
  | HintReport
  /** A source file was saved, so earlier hints are out of date. */
  | { readonly kind: "edit" }
  /** What the compiler says of the project now; nothing if all is well. */
  | { readonly kind: "compiled"; readonly errors?: string }
  /** A game could not be started or saved. */
  | { readonly kind: "fault"; readonly text: string };
