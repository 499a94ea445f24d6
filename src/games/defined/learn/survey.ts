/** What some random games tell about a game's size and scales. */
import type { Weights } from "../../../network/layout.ts";
import { Random } from "../../../search/random.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { Playthrough } from "../rules/playthrough.ts";
import { surveyLongGame } from "./long-games.ts";
import { evaluations, leadOf, usualSize } from "./values.ts";

const MOST_GAMES = 40;
/** For all of them together. */
const MOST_MOVES = 3000;

export interface Survey {
  /** The moves in a game, and the legal moves in a state. */
  readonly length: number;
  readonly branching: number;
  readonly scales: Weights["scales"];
}

export function survey<State, Move>(rules: CheckedRules<State, Move>): Survey {
  const { definition } = rules;
  const random = new Random(1);
  const [leads, points, margins]: number[][] = [[], [], []];
  let [games, moves, choices] = [0, 0, 0];
  for (; games < MOST_GAMES && moves < MOST_MOVES; games++) {
    const game = new Playthrough(rules, games);
    for (; game.winner === undefined && moves < MOST_MOVES; moves++) {
      const { state } = game;
      const legal = rules.moves(state);
      if (definition.evaluate)
        leads.push(
          leadOf(
            rules.call("evaluate", () => evaluations(definition, state)),
            game.movers[0],
          ),
        );
      choices += legal.length;
      game.play(random.pick(legal));
    }
    const scores = rules.scores(game.state);
    if (!scores) continue;
    points.push(...scores);
    margins.push(leadOf(scores, 0));
  }
  const long = surveyLongGame(rules);
  const scales = {
    ...(long && { usualChange: long.usualChange }),
    ...(definition.evaluate && { usualLead: 2 * usualSize(leads) }),
    ...(definition.scores && { usualScore: usualSize(points), usualMargin: usualSize(margins) / 2 }),
  };
  return {
    length: long?.length ?? Math.max(1, moves / games),
    branching: choices / Math.max(1, moves),
    scales,
  };
}
