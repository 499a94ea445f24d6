import { InputError, type Prompt, type Reaction, type Result, type Rules, type Seat } from "../../../game.ts";
import { Battle, type BattleSetup, type Move } from "../engine/battle.ts";
import { openingChoice } from "../engine/chance.ts";
import { findDrops } from "../engine/placements.ts";
import { ReplayWriter } from "../engine/replay.ts";
import { decodeMove, encodeSituation, situationOf } from "../engine/wire.ts";

/** Collects one move from each seat, in either order, and then plays the round. */
export class TetrisReferee implements Rules {
  private readonly battle: Battle;
  private readonly writer: ReplayWriter;
  private readonly turnMs: number;
  private readonly beforeRound?: (battle: Battle) => void;
  private readonly moves = new Map<Seat, Move>();

  constructor(
    setup: BattleSetup,
    turnMs: number,
    openingRounds: number,
    beforeRound?: (battle: Battle) => void,
  ) {
    this.battle = new Battle(setup);
    this.writer = new ReplayWriter(setup);
    this.turnMs = turnMs;
    this.beforeRound = beforeRound;
    while (this.battle.round < openingRounds && !this.result) this.playOpeningRound();
  }

  get result(): Result | undefined {
    return this.battle.result;
  }

  start(): readonly Prompt[] {
    return this.prompts();
  }

  receive(seat: Seat, text: string): Reaction {
    this.moves.set(seat, decodeMove(text));
    return { prompts: this.playIfComplete() ? this.prompts() : [] };
  }

  /** The round is still played out, since the other seat may lose in it too. */
  forfeit(seats: readonly Seat[], reason: string): void {
    for (const seat of seats) this.moves.set(seat, { forfeit: reason });
    this.playIfComplete();
  }

  replay(): Uint8Array {
    return this.writer.finish(this.battle);
  }

  private prompts(): Prompt[] {
    if (this.result) return [];
    this.beforeRound?.(this.battle);
    const turn = { round: this.battle.round, limitMs: this.turnMs };
    return this.battle.seats.map((seat) => ({
      seat,
      text: encodeSituation(situationOf(this.battle, seat)),
      turn,
    }));
  }

  private playIfComplete(): boolean {
    const moves = this.battle.seats.map((seat) => this.moves.get(seat));
    if (this.result || !moves.every((move) => move !== undefined)) return false;
    this.moves.clear();
    this.writer.addRound(moves);
    this.battle.play(moves);
    return true;
  }

  /** Both seats get the same random drop, so that neither is favoured. */
  private playOpeningRound(): void {
    const { players, piece, setup, round, seats } = this.battle;
    const drops = findDrops(players[0].matrix, piece);
    if (drops.length === 0)
      throw new InputError(`Random drops fill the matrix by round ${round}. Use fewer --opening-turns.`);
    const { shape, col } = openingChoice(setup.seed, round, drops);
    for (const seat of seats) this.moves.set(seat, [[shape.rotate, col]]);
    this.playIfComplete();
  }
}
