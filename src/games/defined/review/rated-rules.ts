/** The user's rules for the search that rates turns, with as little of the user's strategy as the game allows. */
import type { Random } from "../../../search/random.ts";
import type { GameRules } from "../../../search/rules.ts";
import { boundEvaluation } from "../../../search/scores.ts";
import { evaluations } from "../learn/values.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { fitChances, type Measures } from "./fit-chances.ts";
import { LONGEST_GAME, playQuickGames } from "./self-play.ts";

/** Up to this many moves, random play-outs to the end tell enough, and need no trust. */
const SHORT_GAME = 150;
const OTHER_MOVES = 2;

/** A throw in the user's strategy is a bug of the bot's, and must not end the analysis. */
function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** What may show a lead: `evaluate` and `scores`, as far as the game has them. */
function measuresOf<State, Move>(rules: CheckedRules<State, Move>, state: State): Measures {
  const { definition, seats } = rules;
  const rate = (): number[] => Array.from(evaluations(definition, state), boundEvaluation);
  const rated = definition.evaluate && (attempt(rate) ?? new Array<number>(seats).fill(0));
  return [rated, rules.scores(state)].filter((values) => values !== undefined);
}

/** The user's ways to choose moves. The plans get a few legal moves, so that what they never do is tried too. */
function strategyOf<State, Move>(game: GameRules<State, Move>): Partial<GameRules<State, Move>> {
  const { plans, playout, fillTurn } = game;
  const anyMove = (state: State, random: Random): Move => random.pick([...game.moves(state, 1, 0)]);
  return {
    plans:
      plans &&
      ((state, random) => [
        ...(attempt(() => [...plans(state, random)]) ?? []),
        ...Array.from({ length: OTHER_MOVES }, () => [anyMove(state, random)]),
      ]),
    playout: playout && ((state, random) => attempt(() => playout(state, random)) ?? anyMove(state, random)),
    fillTurn: fillTurn && ((...given) => attempt(() => fillTurn(...given))),
  };
}

/** The definition, with a throw in any function traced to its place in the user's files. */
function traced<State, Move>(
  rules: CheckedRules<State, Move>,
  definition: GameRules<State, Move>,
): GameRules<State, Move> {
  const entries = Object.entries(definition).map(([name, part]) => [
    name,
    typeof part === "function"
      ? (...given: unknown[]) => rules.call(name, () => part.apply(definition, given))
      : part,
  ]);
  return Object.fromEntries(entries);
}

/** The rules for a search that begins in a round. */
export type RatedRules<State, Move> = (round: number) => GameRules<State, Move>;

/** `learnt` is the game with the project's model as its `evaluate`, if there is one. */
export function ratedRules<State, Move>(
  rules: CheckedRules<State, Move>,
  learnt?: GameRules<State, Move>,
): RatedRules<State, Move> {
  const game = traced(rules, learnt ?? rules.definition);
  const strategy = strategyOf(game);
  if (learnt) return () => ({ ...game, ...strategy });

  const { evaluate, winValue, chance, endValues, ...unrated } = game;
  const games = playQuickGames(rules, strategy.playout, (state) => measuresOf(rules, state));
  const length = games.reduce((sum, { moveCount }) => sum + moveCount, 0) / games.length;
  if (length <= SHORT_GAME || !(evaluate ?? game.scores)) {
    return () => ({
      ...unrated,
      playout: undefined,
      plans: undefined,
      fillTurn: undefined,
      horizon: LONGEST_GAME,
    });
  }
  const chancesOf = fitChances(games);
  return (round) => ({
    ...unrated,
    ...strategy,
    winValue: 1,
    evaluate: (state) => chancesOf(measuresOf(rules, state), round).map((each) => 2 * each - 1),
  });
}
