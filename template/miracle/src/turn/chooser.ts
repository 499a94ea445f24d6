import { type Action, MAX_ACTIONS, type Network, type Random, type State } from "miracle-kit";
import { parameters } from "../parameters.ts";

/** The actions to choose from, and a rating for each. They are shared, so that a turn allocates little. */
export const options = new Int32Array(MAX_ACTIONS);
export const ratings = new Float64Array(MAX_ACTIONS);

/** Chooses by the network's ratings and some luck. The luck is what makes one turn differ from the next. */
export class Chooser {
  readonly network: Network;
  readonly random: Random;
  /** From 0 for the best guess to 1 for the wildest turn. */
  readonly variety: number;

  constructor(network: Network, random: Random, variety: number) {
    this.network = network;
    this.random = random;
    this.variety = variety;
  }

  /** A random number from 0 to `most` in the wildest turn, and always 0 in the best guess. */
  luck(most: number): number {
    return most * this.variety * this.random.next();
  }

  /** A little luck, good or bad, for a rating. */
  noise(): number {
    return this.variety * parameters.actionNoise * (this.random.next() - 0.5);
  }

  /** The index of the best of the first `count` ratings. */
  bestIndex(count: number): number {
    let best = 0;
    let most = -Infinity;
    for (let index = 0; index < count; index++) {
      const rating = ratings[index] + this.luck(parameters.cellNoise);
      if (rating <= most) continue;
      best = index;
      most = rating;
    }
    return best;
  }

  /** Tries each action, and returns the best with the rating after it. */
  bestAction(state: State, actions: Iterable<Action>): { action?: Action; rating: number } {
    let best: { action?: Action; rating: number } = { rating: -Infinity };
    for (const action of actions) {
      const rating = this.network.rateAfter(state, action) + this.noise();
      if (rating > best.rating) best = { action, rating };
    }
    return best;
  }
}
