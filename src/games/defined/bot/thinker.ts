/** Asks a user's `think` for moves, so that a bug in it costs a move and not the game. */
import { TurnClock } from "../../../runtime/clock.ts";
import { note } from "../../../runtime/notes.ts";
import type { Settings } from "../../../runtime/settings.ts";
import { runTurn } from "../../../runtime/turn.ts";
import { isSameMove } from "../../../search/hash.ts";
import { Random } from "../../../search/random.ts";
import type { MctsResult } from "../../../search/result.ts";
import type { Plan } from "../../../search/rules.ts";
import { blameChange } from "../rules/audited-playthrough.ts";
import { type CheckedRules, RulesError } from "../rules/checked-rules.ts";
import { deriveSeed, hashValue } from "../rules/hash-value.ts";
import { show } from "../rules/moves.ts";
import { WatchedRandom } from "../rules/playthrough.ts";
import { DEFAULT_TURN_MS } from "../rules/protocol.ts";

const NOTED_PLANS = 8;

/** What `mcts` and `search` need to know beside the rules and the state. */
export interface SearchLimits {
  readonly deadline: number;
  readonly nodes: number | undefined;
  readonly random: Random;
  readonly seat: number;
  readonly wholeTurn: true;
}

/** What a bot knows beside the state. */
export interface Turn {
  readonly seat: number;
  readonly round: number;
  /** Random numbers that follow the seed of a local game. */
  readonly random: Random;
  /** The limits for one search, so that a turn takes about `thinkMs`, or what `--think-ms` or `--nodes` says. It is never too late. */
  limits(thinkMs?: number): SearchLimits;
}

/** A move, or with `plan` several moves of this turn. The results of `mcts` and `search` fit. */
export interface Choice<Move> extends Partial<Pick<MctsResult<Move>, "plan" | "plans" | "nodes" | "depth">> {
  readonly move: Move | undefined;
  readonly score?: number;
}

export type Think<State, Move> = (state: State, turn: Turn) => Choice<Move>;

/** One seat's thinking over one game. */
export class Thinker<State, Move> {
  /** What `think` last returned. */
  choice?: Choice<Move>;
  private readonly rules: CheckedRules<State, Move>;
  private readonly think: Think<State, Move>;
  private readonly seat: number;
  private readonly settings: Settings;
  private readonly clock: TurnClock;
  private readonly random: Random;
  private round = -1;
  /** How many moves of this round were chosen. */
  private chosen = 0;
  private turns = 0;
  /** What the latest search was allowed. */
  private grantedMs = 0;
  /** The sum of the parts of their time that all searches have used, and those before this turn. */
  private used = 0;
  private usedBeforeTurn = 0;

  constructor(rules: CheckedRules<State, Move>, think: Think<State, Move>, seat: number, settings: Settings) {
    this.rules = rules;
    this.think = think;
    this.seat = seat;
    this.settings = settings;
    this.clock = new TurnClock(rules.definition.protocol?.turnMs ?? DEFAULT_TURN_MS, settings);
    this.random = new Random(deriveSeed(settings.seed ?? Date.now(), "bot", seat));
  }

  /** One or more legal moves, which end at the first that draws on chance. A new round starts the clock. */
  chooseOrThrow(state: State, round: number): Plan<Move> {
    const { rules, seat, random, clock } = this;
    // The kit's own referee times each plan, and a logic each turn.
    if (round !== this.round || this.settings.ownRules) clock.start();
    if (round !== this.round) {
      [this.round, this.chosen, this.usedBeforeTurn] = [round, 0, this.used];
      this.turns++;
    }
    this.choice = undefined;
    const startedMs = clock.elapsedMs;
    const given = rules.copy(state);
    const choice = this.think(given, { seat, round, random, limits: (thinkMs) => this.limits(thinkMs) });
    if (this.grantedMs > 0) this.used += Math.min(1, (clock.elapsedMs - startedMs) / this.grantedMs);
    if (choice instanceof Promise) {
      choice.catch(() => {});
      throw new Error("It returned a promise. Remove async and await.");
    }
    if (!rules.playsInPlace && hashValue(given) !== hashValue(state)) throw this.whoChanged(state);
    const plan = this.legalPart(state, choice);
    this.choice = choice;
    if (this.settings.watched) this.notePlans(choice);
    this.chosen += plan.length;
    return plan;
  }

  /** The same, but a throw is logged and a random move is made. */
  choose(state: State, round: number): Plan<Move> {
    const { rules, seat, random } = this;
    let plan: Plan<Move> = [];
    runTurn({
      round,
      hook: "think",
      play: () => {
        plan = this.chooseOrThrow(state, round);
      },
      isEnded: () => plan.length > 0,
      end: () => {
        plan = [random.pick(rules.choices(state, seat, random))];
        this.chosen++;
      },
    });
    return plan;
  }

  private limits(thinkMs?: number): SearchLimits {
    const { clock, random, seat, turns, usedBeforeTurn } = this;
    const { nodes } = this.settings;
    const leftMs = clock.safeMs - clock.elapsedMs;
    // A turn may need several searches, so each gets its share by what the earlier turns took.
    const share = usedBeforeTurn > 0 ? Math.min(1, (turns - 1) / usedBeforeTurn) : 1;
    const wantedMs = nodes === undefined ? share * clock.thinkMs(thinkMs) : Infinity;
    this.grantedMs = Math.min(wantedMs, this.chosen === 0 ? leftMs : leftMs / 2);
    return { deadline: performance.now() + this.grantedMs, nodes, random, seat, wholeTurn: true };
  }

  private legalPart(state: State, choice: Choice<Move>): Plan<Move> {
    const { rules, seat } = this;
    if (choice?.move === undefined)
      throw new Error("It returned no move. Return { move }, or a search's result.");
    const dice = new WatchedRandom(0);
    const first = rules.choices(state, seat, dice).find((each) => isSameMove(each, choice.move));
    if (first === undefined) throw new Error(`It chose ${show(choice.move)}, which moves() does not list.`);
    const legal: Move[] = [first];
    if (rules.definition.hidden) return legal;
    let next = state;
    for (const wanted of choice.plan?.slice(1) ?? []) {
      next = rules.play(next, legal[legal.length - 1], dice);
      const move = !dice.isUsed && rules.goesOn(state, next) ? rules.find(next, wanted) : undefined;
      if (move === undefined) break;
      legal.push(move);
    }
    return legal;
  }

  private whoChanged(state: State): RulesError {
    const deed =
      "or think() changed the state that it was given. Return a new state, or give the game a copy().";
    return blameChange(this.rules, state) ?? new RulesError("play", deed);
  }

  private notePlans({ move, score, plans, nodes, depth = 0 }: Choice<Move>): void {
    if (nodes === undefined) return;
    const noted = plans?.slice(0, NOTED_PLANS).map(({ value, chance, moves, reply }) => {
      return { score: value, exact: true, chance, steps: [...moves], reply: [...reply] };
    }) ?? [{ score: score ?? 0, steps: [move] }];
    note({ kind: "plans", round: this.round, after: this.chosen, depth, nodes, plans: noted });
  }
}
