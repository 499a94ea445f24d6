import type { Random } from "../../../search/random.ts";
import { AiClient } from "../sdk/client.ts";
import { playPlanned } from "../search/play-planned.ts";
import type { TurnMaker } from "../search/turn.ts";
import type { Features } from "./features.ts";
import { type Network, networkOf } from "./network.ts";
import { type Planner, planTurns } from "./plan-turns.ts";

/** A bot that searches whole turns, and rates them with a network that `miracle train` has taught. */
export abstract class LearningBot extends AiClient {
  /** What the network sees. */
  abstract readonly features: Features;
  /** The content of model.json. */
  abstract readonly model: unknown;
  #network: Network | undefined;
  #planner: Planner | undefined;

  /** Training calls it too, outside any game. So use nothing of the bot's in it but the two arguments. */
  abstract createTurnMaker(network: Network, random: Random): TurnMaker;

  /** Searches what is left of the turn and plays it. Override it to act by hand first, then call it. */
  play(): void {
    // Each game, and each call of playTurn, has its own `random`. What was played before must not show in it.
    if (this.#planner?.random !== this.random) this.#planner = this.#createPlanner();
    const planner = this.#planner;
    playPlanned(this, (limits, favourite) => planTurns(planner, this.state, limits, favourite));
  }

  #createPlanner(): Planner {
    const { random } = this;
    this.#network ??= networkOf(this.features, this.model);
    this.#network.forget();
    return { network: this.#network, maker: this.createTurnMaker(this.#network, random), random };
  }
}
