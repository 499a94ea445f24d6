import {
  InputError,
  type MatchResult,
  type MatchSetup,
  type Prompt,
  type Reaction,
  type Rules,
} from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import { AuditedPlaythrough } from "../rules/audited-playthrough.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { deriveSeed } from "../rules/hash-value.ts";
import { show } from "../rules/moves.ts";
import { type Greeting, OTHER_RULES, type Request } from "../rules/own-wire.ts";
import { Playthrough } from "../rules/playthrough.ts";
import { encodeState, type Position, parsePosition } from "../rules/position.ts";
import { formatReplay } from "../rules/replay.ts";

/** For a bot's process to start. */
const GREETING_MS = 20_000;
/** A random opening takes at most one in so many rounds, or it would decide a short game. */
const ROUNDS_PER_OPENING_ROUND = 5;

const leaderOf = (scores: readonly number[]): number | null => {
  const best = Math.max(...scores);
  return scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : null;
};

const otherRules = (seat: number, sign: string): InputError =>
  new InputError(
    `Bot ${seat} plays by other rules than this project's src/game.ts: ${sign}. The game has no result. ` +
      "Give both the same rules, or let the game's logic referee them.",
  );

function randomOpening(
  rules: CheckedRules,
  { seed, openingTurns = 0 }: MatchSetup,
  from?: Position,
): unknown[] {
  if (openingTurns === 0) return [];
  const random = new Random(deriveSeed(seed, "opening"));
  const game = new Playthrough(rules, seed, from);
  const played: { readonly move: unknown; readonly round: number }[] = [];
  while (game.winner === undefined && game.round < openingTurns * rules.seats * ROUNDS_PER_OPENING_ROUND) {
    played.push({ move: random.pick(rules.moves(game.state)), round: game.round });
    game.play(played[played.length - 1].move);
  }
  const rounds = Math.floor(game.round / ROUNDS_PER_OPENING_ROUND);
  return played.filter(({ round }) => round < rounds).map(({ move }) => move);
}

/** One match by a user's own rules. */
export class OwnRules implements Rules {
  result: MatchResult | undefined;
  readonly game: AuditedPlaythrough;
  private readonly rules: CheckedRules;
  private readonly setup: MatchSetup;
  private readonly limitMs: number;
  private readonly moves: unknown[] = [];
  private readonly opening: number;
  /** By seat, how many moves it has been told of. */
  private readonly told: number[];
  /** The plans that have come, while others are still awaited. */
  private readonly plans = new Map<number, unknown[]>();
  private isGreeting = true;

  constructor(rules: CheckedRules, setup: MatchSetup, limitMs: number) {
    if (setup.maxRounds !== undefined && !rules.definition.scores)
      throw new InputError("A game that is cut short is decided by scores(). Add that to src/game.ts.");
    this.rules = rules;
    this.setup = setup;
    this.limitMs = setup.turnMs ?? limitMs;
    this.told = new Array(rules.seats).fill(0);
    const from = setup.from === undefined ? undefined : parsePosition(setup.from, "The position");
    this.game = new AuditedPlaythrough(rules, setup.seed, from);
    for (const move of randomOpening(rules, setup, from)) this.play(move);
    this.opening = this.moves.length;
  }

  start(): readonly Prompt[] {
    const { seed, from } = this.setup;
    const turn = { round: -1, limitMs: Math.max(GREETING_MS, this.limitMs) };
    return this.told.map((_, seat) => {
      const greeting: Greeting = this.rules.definition.hidden ? { seat } : { seat, seed, from };
      return { seat, text: JSON.stringify(greeting), turn };
    });
  }

  receive(seat: number, text: string): Reaction {
    const { game, plans, isGreeting } = this;
    if (text === OTHER_RULES) throw otherRules(seat, `in round ${game.round} it sees another game`);
    const plan = parsePlan(text);
    if (!plan || (plan.length === 0 && !isGreeting))
      return {
        prompts: [],
        foul: `sent ${show(text)}, which is no list of moves. Only a bot on defineGame can play without the logic`,
      };
    plans.set(seat, plan);
    const { movers } = game;
    if (plans.size < (isGreeting ? this.rules.seats : movers.length)) return { prompts: [] };
    if (!isGreeting) {
      for (const mover of movers) this.playPlan(mover, plans.get(mover) ?? [], movers.length > 1);
    }
    this.isGreeting = false;
    plans.clear();
    this.result = this.ending();
    return { prompts: this.result ? [] : this.requests() };
  }

  forfeit(seats: readonly number[], reason: string): void {
    const scores = this.told.map((_, seat) => Number(!seats.includes(seat)));
    this.result = { scores, winner: scores.includes(1) ? leaderOf(scores) : null, reason };
  }

  replay(): Uint8Array {
    const { rules, setup, opening, moves, game } = this;
    const result = this.result && { ...this.result, scores: [...this.result.scores] };
    const hashes = game.hashes.slice(0, moves.length + 1);
    return formatReplay({
      seats: rules.seats,
      seed: setup.seed,
      from: setup.from,
      opening,
      moves,
      hashes,
      isOver: game.winner !== undefined,
      result,
    });
  }

  private play(move: unknown): void {
    this.game.play(move);
    this.moves.push(move);
  }

  /** What follows chance, or the end of the seat's turn, is dropped. */
  private playPlan(seat: number, plan: readonly unknown[], isSimultaneous: boolean): void {
    const { game, rules } = this;
    const { round } = game;
    for (const sent of plan) {
      if (game.movers[0] !== seat) return;
      const move = rules.find(game.state, sent);
      // A kit bot sends only what its own rules allow.
      if (move === undefined) {
        const doubt = isSimultaneous ? " (or moves() depends on a move that is made at the same time)" : "";
        throw otherRules(
          seat,
          `in round ${round} it played ${show(sent)}, which moves() does not list${doubt}`,
        );
      }
      this.play(move);
      if (game.wasChance || game.round !== round) return;
    }
  }

  private ending(): MatchResult | undefined {
    const { rules, setup, game } = this;
    const { winner, state, round } = game;
    if (winner !== undefined) {
      const shares = this.told.map((_, seat) => (winner === "draw" ? 0 : Number(seat === winner)));
      const scores = rules.scores(state) ?? shares;
      return { scores, winner: winner === "draw" ? null : winner, reason: "the rules ended the game" };
    }
    if (round < (setup.maxRounds ?? Infinity)) return undefined;
    const scores = rules.scores(state) ?? [];
    return { scores, winner: leaderOf(scores), reason: `cut short after ${round} rounds` };
  }

  private requests(): Prompt[] {
    const { rules, game, moves, told, limitMs } = this;
    const { state, round } = game;
    const turn = { round, limitMs };
    return game.movers.map((seat) => {
      const request: Request = rules.definition.hidden
        ? { observation: encodeState(rules.observe(state, seat)), round }
        : { moves: moves.slice(told[seat]), scores: rules.scores(state) };
      told[seat] = moves.length;
      return { seat, text: JSON.stringify(request), turn };
    });
  }
}

function parsePlan(text: string): unknown[] | undefined {
  try {
    const plan: unknown = JSON.parse(text);
    return Array.isArray(plan) ? plan : undefined;
  } catch {
    return undefined;
  }
}
