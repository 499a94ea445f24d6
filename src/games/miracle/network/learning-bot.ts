import type { Random } from "../../../search/random.ts";
import { AiClient } from "../sdk/client.ts";
import { playPlanned } from "../search/play-planned.ts";
import type { TurnMaker } from "../search/turn.ts";
import type { Features } from "./features.ts";
import { Layout } from "./layout.ts";
import { fittingWeights } from "./model.ts";
import { Network } from "./network.ts";
import { type Player, planTurns } from "./plan-turns.ts";

/** A bot that searches whole turns, and rates them with a network that `miracle train` has taught. */
export abstract class LearningBot extends AiClient {
  /** What the network sees. */
  abstract readonly features: Features;
  /** The content of model.json. */
  abstract readonly model: unknown;
  #player: Player | undefined;

  /** Training calls it too, outside any game. So use nothing of the bot's in it but the two arguments. */
  abstract createTurnMaker(network: Network, random: Random): TurnMaker;

  /** Searches what is left of the turn and plays it. Override it to act by hand first, then call it. */
  play(): void {
    this.#player ??= this.#createPlayer();
    const player = this.#player;
    playPlanned(this, (limits) => planTurns(player, this.state, limits));
  }

  #createPlayer(): Player {
    const { random } = this;
    const layout = new Layout(this.features);
    const network = new Network(layout, fittingWeights(layout, this.model));
    return { network, maker: this.createTurnMaker(network, random), random };
  }
}
