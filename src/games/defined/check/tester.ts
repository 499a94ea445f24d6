/** Plays all seats of the games with which `check` tries a logic. */
import type { StreamPlayer } from "../../../game.ts";
import { isSameMove } from "../../../search/hash.ts";
import { mcts } from "../../../search/mcts.ts";
import { Random } from "../../../search/random.ts";
import type { Follower } from "../protocol/follower.ts";
import { logicPlayer } from "../protocol/logic-player.ts";
import { auditInTime } from "../referee/timed-audit.ts";
import { type CheckedRules, RulesError } from "../rules/checked-rules.ts";
import { deriveSeed } from "../rules/hash-value.ts";
import { Tally } from "./tally.ts";

/** Enough to keep a game going where random moves would soon end it. */
const SEARCH_NODES = 12;
const SEARCH_MS = 2;
const REMEMBERED_MOVES = 20_000;
/** A move that has been seen so little is always worth making. */
const NEW_ENOUGH = 12;
const RATED_MOVES = 16;

/**
 * "usual" is the most played move, which in many games does nothing. "patient" is the same, unless a really rare move
 * is legal. Only such play gets to moves that must be saved up for.
 */
type Style = "random" | "rare" | "sensible" | "usual" | "patient";
const times = (count: number, style: Style): Style[] => new Array<Style>(count).fill(style);
/** Each game mixes these in another way. A sensible game with a few odd moves gets far, and still meets odd cases. */
const MIXES: readonly (readonly Style[])[] = [
  ["random"],
  ["sensible"],
  ["random", "rare"],
  [...times(9, "sensible"), "rare"],
  ["sensible", "sensible", "random"],
  [...times(30, "sensible"), "rare", "random"],
  [...times(6, "usual"), "patient", "sensible"],
  [...times(20, "usual"), ...times(4, "patient"), "sensible"],
];

/** Moves like `move` but for one number or truth value, for those that the rules never list. */
function* neighboursOf(move: unknown): Generator<unknown> {
  if (typeof move === "number") yield* [move + 1, move - 1];
  else if (typeof move === "boolean") yield !move;
  else if (typeof move === "object" && move) {
    for (const [key, value] of Object.entries(move)) {
      for (const other of neighboursOf(value))
        yield Array.isArray(move) ? move.with(Number(key), other) : { ...move, [key]: other };
    }
  }
}

export class Tester {
  /** How many refused moves were sent. */
  probes = 0;
  /** What the rules did wrong in a game that only the tester thought of. */
  flaw?: RulesError;
  /** Some of the states that were met, to time the rules on. */
  readonly samples: unknown[] = [];
  readonly tally = new Tally();
  private readonly rules: CheckedRules;
  /** The moves that were tried though refused. */
  private readonly probed = new Tally();
  /** By a move's JSON, how often it was played. */
  private readonly played = new Map<string, number>();
  private usual: { readonly move?: unknown; readonly count: number } = { count: 0 };
  /** How many messages the games had. */
  private readonly lengths: number[] = [];

  constructor(rules: CheckedRules) {
    this.rules = rules;
  }

  audit(): void {
    this.inThought(() => auditInTime(this.rules));
  }

  /** The players of one game. In a probe, one of them sends a move that the rules refuse, and then keeps silent. */
  players(seed: number, isProbe: boolean): StreamPlayer[] {
    const { rules, lengths } = this;
    const random = new Random(deriveSeed(seed, "check"));
    const mix = random.pick(MIXES);
    const game = isProbe ? -1 : lengths.push(0) - 1;
    // Early more often than late, since that is quicker.
    const probeAt = isProbe ? Math.floor((random.pick(lengths) ?? 0) * random.next() ** 2) : Infinity;
    let messages = 0;
    let prober: number | undefined;
    return Array.from({ length: rules.seats }, () => {
      let earlier: readonly unknown[] = [];
      return logicPlayer(rules, (follower) => {
        if (prober === follower.seat) return undefined;
        let state = follower.state;
        const moves = follower.gather((seen) => {
          state = seen;
          return [this.choose(seen, follower.seat, random.pick(mix), random)];
        });
        if (!isProbe) lengths[game]++;
        if (messages % 16 === 0 && this.samples.length < 500)
          this.samples.push(rules.sample(state, follower.seat, random));
        if (++messages < probeAt || prober !== undefined) return moves;
        const legal = rules.choices(state, follower.seat, random);
        const refused =
          messages > probeAt ? this.refusedMove(follower, state, legal, earlier, random) : undefined;
        earlier = legal;
        if (refused === undefined) return moves;
        prober = follower.seat;
        this.probes++;
        // A whole turn still needs the move that ends it.
        return follower.protocol.writeTurn && rules.movers(state).length === 1
          ? moves.toSpliced(-1, 0, refused)
          : [refused];
      });
    });
  }

  private choose(seen: unknown, seat: number, style: Style, random: Random): unknown {
    const { played } = this;
    const move = this.moveIn(style, seen, seat, random) ?? this.moveIn("random", seen, seat, random);
    const key = JSON.stringify(move);
    const count = (played.get(key) ?? 0) + 1;
    if (played.size < REMEMBERED_MOVES || count > 1) played.set(key, count);
    if (count > this.usual.count) this.usual = { move, count };
    this.tally.add(move);
    return move;
  }

  private moveIn(style: Style, seen: unknown, seat: number, random: Random): unknown {
    if (style === "sensible") return this.inThought(() => this.sensibleMove(seen, seat, random));
    const legal = this.rules.choices(seen, seat, random);
    if (style === "random") return random.pick(legal);
    if (style !== "usual") {
      const rarest = this.tally.rarest(legal);
      if (style === "rare") return random.pick(rarest.moves);
      if (random.next() < (NEW_ENOUGH / rarest.seen) ** 2)
        return this.inThought(() => this.strongOne(rarest.moves, seen, seat, random));
    }
    return (
      legal.find((move) => isSameMove(move, this.usual.move)) ?? this.moveIn("sensible", seen, seat, random)
    );
  }

  /** A rare move shows little where it hits nothing, so `evaluate` picks among some of them. */
  private strongOne(moves: readonly unknown[], seen: unknown, seat: number, random: Random): unknown {
    const { rules } = this;
    const state = rules.facing(rules.sample(seen, seat, random), seat, random);
    const rated = Array.from({ length: RATED_MOVES }, () => {
      const move = random.pick(moves);
      const next = rules.play(state, move, random);
      if (rules.winner(next) !== undefined) return { move, value: 0 };
      const value = rules.call("evaluate", () => rules.definition.evaluate?.(next)) ?? 0;
      if (typeof value === "object") return { move, value: value[seat] };
      return { move, value: rules.player(next) === seat ? value : -value };
    });
    return rated.reduce((a, b) => (b.value > a.value ? b : a)).move;
  }

  /** The real game goes on, since a difference from the logic tells the user more. */
  private inThought<Value>(think: () => Value): Value | undefined {
    try {
      return think();
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      this.flaw ??= error;
      return undefined;
    }
  }

  private sensibleMove(seen: unknown, seat: number, random: Random): unknown {
    const { rules } = this;
    const { definition } = rules;
    if (definition.playout && random.below(8) > 0) {
      const state = rules.facing(rules.sample(seen, seat, random), seat, random);
      return rules.call("playout", () => definition.playout?.(state, random));
    }
    const limits = { nodes: SEARCH_NODES, deadline: performance.now() + SEARCH_MS, seat };
    const search = (): unknown =>
      mcts(definition, rules.copy(seen), { ...limits, random: new Random(random.below(2 ** 31)) }).move;
    return rules.call("A search of play", search);
  }

  /** A rule is most often wrong at its edge, so a move that was just legal, or soon will be, comes first. */
  private refusedMove(
    follower: Follower,
    state: unknown,
    legal: readonly unknown[],
    earlier: readonly unknown[],
    random: Random,
  ): unknown {
    const { played, probed } = this;
    const listed = new Set(legal.map((move) => JSON.stringify(move)));
    const kinds = [
      () => earlier,
      () => this.inThought(() => this.laterMoves(state, follower.seat, random)) ?? [],
      () => [...played.keys()].map((key) => JSON.parse(key)),
      () => legal.flatMap((move) => [...neighboursOf(move)]),
    ];
    const refused = random
      .pick(kinds)()
      .filter((move) => !listed.has(JSON.stringify(move)));
    if (refused.length === 0) return undefined;
    const move = random.pick(probed.rarest(refused).moves);
    probed.add(move);
    return this.isOwnMessage(follower, state, move, legal) ? move : undefined;
  }

  /** A made-up move may have no message, or that of a legal move. */
  private isOwnMessage(
    { protocol }: Follower,
    state: unknown,
    move: unknown,
    legal: readonly unknown[],
  ): boolean {
    const write = (each: unknown): string =>
      `${protocol.writeMove?.(each, state) ?? protocol.writeTurn?.([each, legal[0]], state)}`;
    try {
      const message = write(move);
      return legal.every((each) => write(each) !== message);
    } catch {
      return false;
    }
  }

  /** The seat's legal moves at its next choice, after some random moves. */
  private laterMoves(seen: unknown, seat: number, random: Random): readonly unknown[] {
    const { rules } = this;
    let state = rules.sample(seen, seat, random);
    for (let moves = 0; moves < 100; moves++) {
      state = rules.play(state, random.pick(rules.moves(state)), random);
      if (rules.winner(state) !== undefined) break;
      if (rules.player(state) === seat) return rules.moves(state);
    }
    return [];
  }
}
