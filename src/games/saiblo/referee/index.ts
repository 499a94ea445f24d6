import { type BuiltIn, type Game, InputError, type Logic } from "../../../game.ts";
import { DEFAULT_LIMITS, LogicReferee } from "./referee.ts";

const LENGTH_DIGITS = 6;

/** Any game on the platform. The kit knows nothing of it, so it is played only through `underLogic`. */
export const saiblo: Game = {
  name: "saiblo",
  ...DEFAULT_LIMITS,
  hasEmptyMessages: true,
  variants: [],
  hasSolo: false,
  seatsAreAlike: false,
  botOptions: {},
  builtIns: {},
  replayExtension: ".replay",
  isReplay: () => false,
  training: { source: "game.ts", module: "games/defined/learn/trainee", needsModel: false },
  createReferee() {
    throw new InputError("This game needs its logic. Name it with --logic.");
  },
};

/** A logic frames its messages itself, while a built-in expects the bare text. */
const unframing =
  (builtIn: BuiltIn): BuiltIn =>
  (setup, seat) => {
    const answer = builtIn(setup, seat);
    return typeof answer === "function" ? (prompt) => answer(prompt.slice(LENGTH_DIGITS)) : answer;
  };

/** The same game, with a logic program in place of the kit's rules. */
export function underLogic(game: Game, logic: Logic): Game {
  // The kit's own games never cue a bot early, and their judger drops what is sent out of turn.
  const holdsEarlyReplies = !game.createRules;
  return {
    ...game,
    ...DEFAULT_LIMITS,
    logic,
    variants: [],
    hasSolo: false,
    builtIns: Object.fromEntries(Object.entries(game.builtIns).map(([name, bot]) => [name, unframing(bot)])),
    checkPosition: undefined,
    createRules: undefined,
    createReferee: (setup, table) =>
      new LogicReferee({ name: game.name, logic, holdsEarlyReplies }, setup, table),
  };
}
