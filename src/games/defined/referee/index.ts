/** The `Game` that a user's definition implies. */
import {
  type BuiltIn,
  type BundledDefinition,
  type Game,
  InputError,
  type MatchSetup,
} from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import { PromptingReferee } from "../../referee/prompting.ts";
import { saiblo } from "../../saiblo/referee/index.ts";
import { logicPlayer, randomTurn } from "../protocol/logic-player.ts";
import { type CheckedRules, RulesError } from "../rules/checked-rules.ts";
import { deriveSeed } from "../rules/hash-value.ts";
import { OwnWireSeat } from "../rules/own-wire.ts";
import { DEFINED_GAME, parsePosition } from "../rules/position.ts";
import { DEFAULT_TURN_MS } from "../rules/protocol.ts";
import { isReplay } from "../rules/replay.ts";
import { loadRules } from "./load-rules.ts";
import { OwnRules } from "./referee.ts";
import { auditInTime } from "./timed-audit.ts";

/** As much as the six digits before a message to a bot can say. */
const MAX_FRAME_BYTES = 999_999;
/** To audit every move of a long run would be a third of the referee's work. */
const [FULLY_AUDITED_GAMES, AUDIT_STRIDE] = [4, 8];

const randomFor = ({ seed }: MatchSetup, seat: number): Random =>
  new Random(deriveSeed(seed, "random", seat));

const randomByOwnRules =
  (rules: CheckedRules): BuiltIn =>
  (setup, seat) => {
    const random = randomFor(setup, seat);
    let wire: OwnWireSeat<unknown, unknown> | undefined;
    return (prompt) => {
      if (!wire) {
        wire = new OwnWireSeat(rules, prompt);
        return "[]";
      }
      wire.hear(prompt);
      return JSON.stringify([random.pick(rules.choices(wire.state, seat, random))]);
    };
  };

function checkPosition(rules: CheckedRules, text: string, source: string): void {
  const { state } = parsePosition(text, source);
  try {
    if (rules.winner(state) !== undefined) throw new InputError(`The game in ${source} is over.`);
    rules.play(state, rules.moves(state)[0], new Random(0));
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    throw new InputError(`${source} does not fit today's rules: ${error.message}`);
  }
}

/** The game as the definition's own rules referee it. */
export function definedGame(definition: BundledDefinition): Game {
  const rules = loadRules(definition);
  const turnMs = rules.definition.protocol?.turnMs ?? DEFAULT_TURN_MS;
  let games = 0;
  const createRules = (setup: MatchSetup): OwnRules => {
    if (games === 0) auditInTime(rules, setup.maxRounds !== undefined);
    const match = new OwnRules(rules, setup, turnMs);
    if (++games > FULLY_AUDITED_GAMES) match.game.stride = AUDIT_STRIDE;
    return match;
  };
  return {
    name: DEFINED_GAME,
    definition,
    seats: rules.seats,
    turnMs,
    maxFrameBytes: MAX_FRAME_BYTES,
    variants: [],
    hasSolo: false,
    seatsAreAlike: false,
    botOptions: {},
    builtIns: { random: randomByOwnRules(rules) },
    replayExtension: ".replay",
    isReplay,
    training: saiblo.training,
    checkPosition(text, source) {
      checkPosition(rules, text, source);
      return {};
    },
    createRules,
    createReferee: (setup, table) => new PromptingReferee(createRules(setup), table),
  };
}

/** What a definition adds to a game that a logic referees. */
export function additionsUnderLogic(definition: BundledDefinition): Partial<Game> {
  const rules = loadRules(definition);
  const random: BuiltIn = (setup, seat) => {
    const dice = randomFor(setup, seat);
    return logicPlayer(rules, (follower) => randomTurn(follower, dice));
  };
  return { definition, seats: rules.seats, builtIns: { random } };
}
