import { note } from "../../../runtime/notes.ts";
import { type Action, END_TURN } from "../engine/action.ts";
import { applyLegal, IllegalAction } from "../engine/apply.ts";
import { refusalOf } from "../engine/refusal.ts";
import type { State } from "../engine/state.ts";
import { judgeOperation, type Operation, toOperation } from "../protocol/operation.ts";
import { toText } from "../protocol/wire.ts";
import { AiClient, sessionOf } from "../sdk/client.ts";
import { recordIllegal, reportIllegal } from "../sdk/illegal.ts";
import { Pace } from "./pace.ts";
import { searchTurns, type TurnSearchResult } from "./search-turns.ts";
import { defaultEffort, type Effort } from "./tree.ts";
import type { Strategy } from "./turn.ts";

/** A new plan in mid-turn gets this share of the thinking time. */
const REPLAN_SHARE = 0.02;
/** Beside one operation for each unit: the artifact, the summons and the end of the turn. */
const OTHER_OPERATIONS = 4;
const MOST_PLANS = 4;

interface Step {
  readonly operation: Operation;
  /** The state message that should follow. */
  readonly expected: string;
}

/** `turn.play` has checked each action, so one can only fail here if the strategy went round it. */
function stepsOf(from: State, actions: readonly Action[]): Step[] {
  const state = from.clone();
  const steps: Step[] = [];
  for (const action of actions.filter((each) => each !== END_TURN)) {
    const reason = refusalOf(state, action);
    if (reason !== undefined) {
      recordIllegal(
        new IllegalAction(state, action, `${reason}; change turn.state by turn.play only`, "fillTurn"),
      );
      reportIllegal(from.round);
      break;
    }
    const operation = toOperation(state, action);
    applyLegal(state, action);
    steps.push({ operation, expected: toText(state) });
  }
  return steps;
}

/** A bot that searches whole turns with a strategy of yours. */
export abstract class SearchBot extends AiClient {
  /** Replace it to spend the time otherwise. */
  effort: (stage: number) => Effort = defaultEffort;
  #strategy: Strategy | undefined;
  #pace: Pace | undefined;

  /** Called once, at the first turn, when `cards` and `random` are there. */
  abstract createStrategy(): Strategy;

  /** Searches what is left of the turn and plays it. Override it to act by hand first, then call it. */
  play(): void {
    const { clock, settings, random, effort } = this;
    this.#strategy ??= this.createStrategy();
    this.#pace ??= new Pace(clock.limitMs);
    const safeMs = this.#pace.thinkMs(this.state.armySize(this.myCamp) + OTHER_OPERATIONS);
    const thinkMs = Math.min(safeMs, settings.thinkMs ?? safeMs);
    for (let plans = 1; plans <= MOST_PLANS; plans++) {
      const share = plans === 1 ? 1 : REPLAN_SHARE;
      const ms = plans === 1 ? thinkMs - clock.elapsedMs : share * thinkMs;
      const limits =
        settings.nodes === undefined
          ? { deadline: performance.now() + ms }
          : { nodes: Math.ceil(share * settings.nodes) };
      const result = searchTurns(this.#strategy, this.state, { ...limits, random, effort });
      if (settings.watched) this.#show(result);
      if (!this.#follow(stepsOf(this.state, result.plans[0].actions), this.#pace, plans < MOST_PLANS)) break;
    }
    this.endRound();
  }

  /** Sends a plan while there is time. Returns whether it broke off because the wire disagreed. */
  #follow(steps: Step[], pace: Pace, mayReplan: boolean): boolean {
    const { clock, settings } = this;
    const startMs = clock.elapsedMs;
    let tripMs = 0;
    let disagrees = false;
    for (let index = 0; index < steps.length && !disagrees; index++) {
      // Under a node budget the play must not depend on the clock, which runs on at a breakpoint.
      if (settings.nodes === undefined && !pace.mayGoOn(clock.elapsedMs, tripMs)) break;
      const { operation, expected } = steps[index];
      if (judgeOperation(this.state, operation).refusal === undefined) this.perform(operation);
      tripMs = (clock.elapsedMs - startMs) / (index + 1);
      disagrees = mayReplan && index < steps.length - 1 && toText(this.state) !== expected;
    }
    pace.record(tripMs);
    return disagrees;
  }

  #show({ plans, depth, nodes }: TurnSearchResult): void {
    const shown = plans.map(({ score, exact, actions }) => ({
      score,
      exact,
      steps: stepsOf(this.state, actions).map((step) => step.operation),
    }));
    note({
      kind: "plans",
      round: this.round,
      after: sessionOf(this).acceptedCount,
      depth,
      nodes,
      plans: shown,
    });
  }
}
