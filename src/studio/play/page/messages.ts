/** What the page and its server tell each other, as JSON. */
import * as v from "valibot";
import { MAX_SEATS } from "../../../game.ts";
import type { KnownSetup, Plan } from "../../../games/view/game-view.ts";
import type { Text } from "../../../games/view/language.ts";

/** Names one turn of the person's, so that what a second tab says too late is ignored. */
const turn = v.number();
const seat = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_SEATS - 1));
/** For the judger. */
const messages = v.array(v.string());

export const requestSchema = v.variant("kind", [
  v.object({
    kind: v.literal("start"),
    seat,
    greeting: messages,
    from: v.optional(v.string()),
  }),
  /** The turn so far, which can still be undone. The server keeps it for a reload, and saves it. */
  v.object({ kind: v.literal("draft"), turn, operations: v.array(v.unknown()), messages }),
  v.object({ kind: v.literal("finish"), turn, messages }),
  v.object({ kind: v.literal("resign") }),
  v.object({ kind: v.literal("hint"), position: v.string(), seat }),
]);

export type Request = v.InferOutput<typeof requestSchema>;
export type Start = Extract<Request, { kind: "start" }>;
export type Draft = Pick<Extract<Request, { kind: "draft" }>, "operations" | "messages">;

/** The game on the board: one that the person plays or played, or the file that the command was given. */
export interface GameReport {
  readonly kind: "game";
  /** Changes with each new game. */
  readonly id: number;
  readonly opponent: string;
  readonly setup: KnownSetup;
  /** In base64. */
  readonly replay?: string;
  /** In place of the replay: the steps that the person's seat has seen, from the one numbered `from` on. */
  readonly seen?: { readonly from: number; readonly steps: readonly string[] };
  /** The person's; missing before the first game. */
  readonly seat?: number;
  /** Set while the judger waits for the person. */
  readonly turn?: number;
  readonly draft?: Plan;
  readonly end?: GameEnd;
}

export interface GameEnd {
  readonly winner: number | null;
  readonly scores: readonly number[];
  /** As the mind file has it. */
  readonly reason: string;
  readonly hasResigned?: boolean;
  /** The logic or the rules failed, as `reason` says, so there is no result. */
  readonly isBroken?: boolean;
  /** `lastWords` is the end of its log. */
  readonly botFault?: { readonly round: number; readonly message: string; readonly lastWords: string };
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
  readonly fault?: Text;
  /** What the bot printed meanwhile. */
  readonly log?: string;
}

export type Report =
  | GameReport
  | HintReport
  /** The page has been made again, with other rules or another drawing. */
  | { readonly kind: "reload" }
  /** A source file was saved, so earlier hints are out of date. */
  | { readonly kind: "edit" }
  /** What the compiler says of the project now; nothing if all is well. */
  | { readonly kind: "compiled"; readonly errors?: string }
  /** The text of the data file that a new game would be played with. */
  | { readonly kind: "data"; readonly text?: string }
  /** Why the kit ended the bot's last turn for it, if it did. */
  | { readonly kind: "rescue"; readonly text?: string }
  /** A game could not be started or saved. */
  | { readonly kind: "fault"; readonly text: Text };
