/** The search that rates the turns of a user's game. It never sees what the seat could not, nor how its luck fell. */
import type { Budget, Opinion, Question } from "../../../runtime/advice.ts";
import { mcts } from "../../../search/mcts.ts";
import { Random } from "../../../search/random.ts";
import type { MctsResult } from "../../../search/result.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { followTurn, hasSingleMoves, imagine } from "../rules/follow-turn.ts";
import { deriveSeed, hashValue } from "../rules/hash-value.ts";
import { parsePosition } from "../rules/position.ts";
import type { RatedRules } from "./rated-rules.ts";
import { sharesOf } from "./self-play.ts";

/** How often a turn with luck in it is played to see where it leads, and how many of those places are searched. */
const MOST_DRAWS = 600;
const MOST_OUTCOMES = 24;
/** With a small budget there are fewer of both. */
const NODES_A_DRAW = 3;
const NODES_AN_OUTCOME = 10;
/** Each small search has this many times as many nodes as there are such searches. */
const SMALL_SEARCH = 5;

interface Outcome<State> {
  readonly state: State;
  count: number;
}

export class Forecaster<State, Move> {
  constructor(
    private readonly rules: CheckedRules<State, Move>,
    /** The same game, with a way to rate a state that gives chances. */
    private readonly rated: RatedRules<State, Move>,
  ) {}

  answer({ position, seat: asked, after, ...budget }: Question): Opinion {
    const { state, round } = parsePosition<State>(position, "The position");
    const seat = asked ?? this.rules.player(state);
    if (after) return this.forecastAfter(state, seat, after, budget, round);
    const { plan, plans, chances, nodes } = this.rate(state, seat, budget, round);
    const [{ value: score, chance }] = plans;
    return { steps: [...plan], plans: [{ score, chance, steps: [...plan] }], chances, nodes };
  }

  /**
   * The chances of one large search follow a few lucky play-outs, however large it is. So half of the nodes go to many
   * small searches, whose mean is steady.
   */
  private rate(state: State, seat: number, budget: Budget, round: number, index = 0): MctsResult<Move> {
    const { evaluate, horizon = 0 } = this.rated(round);
    const half = (budget.nodes ?? 0) / 2;
    const count = evaluate && horizon === 0 ? 0 : Math.floor(Math.sqrt(half / SMALL_SEARCH));
    if (count < 2) return this.search(state, seat, budget, round, index);
    const large = this.search(state, seat, { nodes: Math.ceil(half) }, round, index);
    if (large.winner !== undefined) return large;
    const chances = new Array<number>(this.rules.seats).fill(0);
    for (let each = 1; each <= count; each++) {
      const small = this.search(
        state,
        seat,
        { nodes: Math.ceil(half / count) },
        round,
        index + each * MOST_OUTCOMES,
      );
      for (const [at, chance] of small.chances?.entries() ?? []) chances[at] += chance / count;
    }
    return { ...large, chances };
  }

  /** `seat` is whose eyes it has. */
  private search(
    state: State,
    seat: number,
    { nodes, thinkMs }: Budget,
    round: number,
    index = 0,
  ): MctsResult<Move> {
    const { rules } = this;
    const seed = deriveSeed(round, "search", index);
    const seen = imagine(rules, state, seat, new Random(seed));
    const wholeTurn = !hasSingleMoves(rules, seen);
    const deadline = nodes === undefined ? performance.now() + (thinkMs ?? 0) : undefined;
    const result = mcts(this.rated(round), seen, {
      nodes,
      deadline,
      seat,
      wholeTurn,
      random: new Random(seed),
    });
    const plan = wholeTurn ? followTurn(rules, seen, (index) => result.plan[index]).moves : [result.move];
    return { ...result, plan };
  }

  private forecastAfter(
    start: State,
    seat: number,
    plan: readonly unknown[],
    budget: Budget,
    round: number,
  ): Opinion {
    const { rules } = this;
    const { outcomes, isSure } = this.outcomesOf(start, seat, plan, budget, round);
    const total = outcomes.reduce((sum, { count }) => sum + count, 0);
    const chances = new Array<number>(rules.seats).fill(0);
    let steps: unknown[] = [];
    for (const [index, { state, count }] of outcomes.entries()) {
      const winner = rules.winner(state);
      const nodes = Math.ceil(((budget.nodes ?? 1) * count) / total);
      const eyes = winner !== undefined || rules.definition.hidden ? seat : rules.player(state);
      const result = winner === undefined ? this.rate(state, eyes, { nodes }, round, index) : undefined;
      const found = result?.chances ?? sharesOf(winner ?? "draw", rules.seats);
      for (const each of chances.keys()) chances[each] += (found[each] * count) / total;
      if (result && isSure && eyes !== seat) steps = [...result.plan];
    }
    return { steps, plans: [], chances };
  }

  /** Two plans get the same luck, so that it does not show in their difference. */
  private outcomesOf(start: State, seat: number, plan: readonly unknown[], budget: Budget, round: number) {
    const { rules } = this;
    const movers = rules.movers(start);
    const isOpen = movers.length === 1 && !rules.definition.hidden;
    const others = new Map(
      movers
        .filter((each) => each !== seat)
        .map((each) => [each, this.strategyOf(start, seat, each, budget, round)]),
    );
    const found = new Map<number, Outcome<State>>();
    const { nodes = 1 } = budget;
    const draws = Math.min(MOST_DRAWS, nodes / NODES_A_DRAW);
    const mostOutcomes = Math.min(MOST_OUTCOMES, nodes / NODES_AN_OUTCOME);
    for (let draw = 0; draw < draws && found.size < mostOutcomes; draw++) {
      const luck = deriveSeed(round, "outcome", draw);
      const random = new Random(luck + 1);
      let state = imagine(rules, start, seat, random);
      for (const mover of movers) {
        if (rules.winner(state) !== undefined) break;
        if (movers.length > 1) {
          const wanted = others.get(mover)?.(random) ?? plan[0];
          state = rules.play(state, rules.find(state, wanted) ?? random.pick(rules.moves(state)), random);
          continue;
        }
        const { states, isChance } = followTurn(rules, state, (index) => plan[index], luck);
        state = states[states.length - 1];
        if (isOpen && !isChance) return { outcomes: [{ state, count: 1 }], isSure: true };
      }
      // A finished game shows its secrets.
      const key = hashValue([rules.observe(state, seat), rules.winner(state)]);
      found.set(key, { state, count: (found.get(key)?.count ?? 0) + 1 });
    }
    return { outcomes: [...found.values()], isSure: false };
  }

  /** Draws the move of a seat that chooses at the same time, as often as its own search tried each. */
  private strategyOf(
    start: State,
    seat: number,
    other: number,
    budget: Budget,
    round: number,
  ): (random: Random) => Move {
    const { plans } = this.search(imagine(this.rules, start, seat, new Random(round)), other, budget, round);
    const tries = plans.flatMap(({ moves, visits }) => new Array<Move>(Math.max(1, visits)).fill(moves[0]));
    return (random) => random.pick(tries);
  }
}
