import { note } from "../../../runtime/index.ts";
import { type Action, END_TURN } from "../../core/action.ts";
import { apply } from "../../core/apply.ts";
import { judgeOperation, type Operation, toOperation } from "../../core/operation.ts";
import type { State } from "../../core/state.ts";
import { toText } from "../../core/wire.ts";
import { AiClient } from "../client.ts";
import { defaultEffort, type Effort } from "./effort.ts";
import { searchTurns, type TurnSearchResult } from "./search-turns.ts";
import type { Strategy } from "./turn.ts";

/** Of the turn's limit. The rest is for the round trips, each of which may be slow on a busy server. */
const THINK_SHARE = 0.8;
/** A new plan in mid-turn gets this share of the thinking time. */
const REPLAN_SHARE = 0.02;
/** No new plan is searched for in this last share of the limit. */
const LAST_RESERVE_SHARE = 0.12;
const MOST_PLANS = 4;

interface Step {
  readonly operation: Operation;
  /** The state message that should follow. */
  readonly expected: string;
}

function stepsOf(from: State, actions: readonly Action[]): Step[] {
  const state = from.clone();
  return actions
    .filter((action) => action !== END_TURN)
    .map((action) => {
      const operation = toOperation(state, action);
      apply(state, action);
      return { operation, expected: toText(state) };
    });
}

/** A bot that searches whole turns with a strategy of yours. */
export abstract class SearchBot extends AiClient {
  /** Replace it to spend the time otherwise. */
  effort: (stage: number) => Effort = defaultEffort;
  #strategy: Strategy | undefined;

  /** Called once, at the first turn, when `cards` and `random` are there. */
  abstract createStrategy(): Strategy;

  /** Searches what is left of the turn and plays it. Override it to act by hand first, then call it. */
  play(): void {
    this.#strategy ??= this.createStrategy();
    const { clock, settings, random } = this;
    const thinkMs = clock.deadline(THINK_SHARE * clock.limitMs) - performance.now();
    const latest = performance.now() + clock.remainingMs - LAST_RESERVE_SHARE * clock.limitMs;
    for (let plans = 1; plans <= MOST_PLANS; plans++) {
      const share = plans === 1 ? 1 : REPLAN_SHARE;
      const limits =
        settings.nodes === undefined
          ? { deadline: Math.min(latest, performance.now() + share * thinkMs) }
          : { nodes: Math.ceil(share * settings.nodes) };
      const result = searchTurns(this.#strategy, this.state, { ...limits, random, effort: this.effort });
      if (settings.watched && plans === 1) this.#show(result);
      if (this.#follow(stepsOf(this.state, result.plans[0].actions), plans < MOST_PLANS)) break;
    }
    this.endRound();
  }

  /** Returns false if it stopped because the wire disagreed with the plan. */
  #follow(steps: Step[], mayStop: boolean): boolean {
    for (const [index, { operation, expected }] of steps.entries()) {
      if (judgeOperation(this.state, operation).refusal === undefined) this.perform(operation);
      if (mayStop && index < steps.length - 1 && toText(this.state) !== expected) return false;
    }
    return true;
  }

  #show({ plans, depth, nodes }: TurnSearchResult): void {
    const shown = plans.map(({ score, actions }) => ({
      score,
      steps: stepsOf(this.state, actions).map((step) => step.operation),
    }));
    note({ kind: "plans", round: this.round, depth, nodes, plans: shown });
  }
}
