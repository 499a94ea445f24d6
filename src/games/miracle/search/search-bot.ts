import { AiClient } from "../sdk/client.ts";
import { playPlanned } from "./play-planned.ts";
import { searchTurns } from "./search-turns.ts";
import { defaultEffort, type Effort } from "./tree.ts";
import type { Strategy } from "./turn.ts";

/** A bot that searches whole turns with a strategy of yours. */
export abstract class SearchBot extends AiClient {
  /** Replace it to spend the time otherwise. */
  effort: (stage: number) => Effort = defaultEffort;
  #strategy: Strategy | undefined;

  /** Called once, at the first turn, when `cards` and `random` are there. */
  abstract createStrategy(): Strategy;

  /** Searches what is left of the turn and plays it. Override it to act by hand first, then call it. */
  play(): void {
    const { random, effort } = this;
    this.#strategy ??= this.createStrategy();
    const strategy = this.#strategy;
    playPlanned(this, (limits) => searchTurns(strategy, this.state, { ...limits, random, effort }));
  }
}
