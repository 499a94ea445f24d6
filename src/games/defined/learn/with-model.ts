import { existsSync } from "node:fs";
import { InputError } from "../../../game.ts";
import { chanceOfValue, UNCALIBRATED } from "../../../network/calibration.ts";
import type { Weights } from "../../../network/layout.ts";
import { fittingWeights } from "../../../network/model.ts";
import { readText } from "../../../runtime/edited-files.ts";
import { GameNetwork, type LearningRules, shapeOfGame } from "./game-network.ts";
import { resultValues } from "./values.ts";

/** The rules with a network in place of their `evaluate`. They play out only as far as their own `horizon` says. */
export function withNetwork<State, Rules extends LearningRules<State, unknown>>(
  rules: Rules,
  network: GameNetwork<State>,
  scales: Weights["scales"],
): Rules {
  const { seats = 2, horizon = 0 } = rules;
  const calibration = { ...UNCALIBRATED, ...scales };
  const endValues = (state: State): number[] =>
    resultValues(seats, rules.winner(state) ?? "draw", rules.scores?.(state), scales);
  return {
    ...rules,
    evaluate: (state: State) => network.rate(state),
    winValue: 1,
    horizon,
    chance: (value: number) => chanceOfValue(calibration, value),
    ...(rules.scores && { endValues }),
  };
}

function readJson(file: URL | string): unknown {
  try {
    return JSON.parse(readText(file));
  } catch {
    throw new InputError(
      "model.json is damaged: it is not whole JSON. Restore it, or delete it and run: npm run train",
    );
  }
}

/**
 * The rules to search with. If the game has features and `file` is there, they rate states with that model; otherwise
 * they are the same rules. Throws an InputError if the model is damaged, or was trained for other features.
 */
// biome-ignore lint/suspicious/noExplicitAny: the result has the caller's own types
export function withModel<Rules extends LearningRules<any, any>>(rules: Rules, file: URL | string): Rules {
  const shape = existsSync(file) ? shapeOfGame(rules) : undefined;
  if (!shape) return rules;
  const weights = fittingWeights(shape, readJson(file));
  return withNetwork(rules, new GameNetwork(rules, weights), weights.scales);
}
