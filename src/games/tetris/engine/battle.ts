import type { Result, Seat } from "../../../game.ts";
import { type GarbagePattern, garbageRow, pieceOfRound } from "./chance.ts";
import { countBits, Matrix, type Placement } from "./matrix.ts";
import { type Fault, followPath, type Step } from "./path.ts";
import type { Piece } from "./pieces.ts";

export const ROUND_MS = 1000;
export const MAX_ROUNDS = 10_000;

export interface BattleSetup {
  readonly seed: number;
  readonly garbage: GarbagePattern;
  /** Seat 0 plays alone, with no round cap, and its score is the rows that it clears. */
  readonly solo?: boolean;
  /** Ends a solo game at this many rows. */
  readonly soloGoal?: number;
}

export interface Side {
  readonly matrix: Matrix;
  rowsCleared: number;
  /** Garbage rows sent to the other matrix. */
  sent: number;
  received: number;
}

/** A player's answer for one round: its path, why it is no path, or the judger's words for a crash or time-out. */
export type Move = readonly Step[] | Fault | { readonly forfeit: string };

/** What one round did to one player. */
export interface Outcome {
  /** Absent if the move lost the game. */
  readonly placement?: Placement;
  /** Which of the piece's rows were cleared, as `Matrix.place` gives it. */
  readonly cleared: number;
  /** The garbage rows that came in, the first one first. */
  readonly garbage: number[];
  /** Why the player lost in this round, as a sentence that names it. */
  loss?: string;
}

/** The garbage rows that clearing so many rows at once sends. */
export function attackOf(rowsCleared: number): number {
  return Math.max(0, rowsCleared - 1);
}

export const otherSeat = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

/** The rules of a whole game. The referee, the viewer and in-process matches all play through it. */
export class Battle {
  readonly setup: BattleSetup;
  readonly seats: readonly Seat[];
  /** By seat. */
  players: readonly Side[];
  /** The round about to be played, from 0. */
  round = 0;
  result: Result | undefined;

  constructor(setup: BattleSetup) {
    this.setup = setup;
    this.seats = setup.solo ? [0] : [0, 1];
    this.players = this.seats.map(() => ({ matrix: new Matrix(), rowsCleared: 0, sent: 0, received: 0 }));
  }

  get piece(): Piece {
    return pieceOfRound(this.setup.seed, this.round);
  }

  get nextPiece(): Piece {
    return pieceOfRound(this.setup.seed, this.round + 1);
  }

  scoreOf(seat: Seat): number {
    return this.setup.solo ? this.players[seat].rowsCleared : this.players[seat].sent;
  }

  clone(): Battle {
    const copy = new Battle(this.setup);
    copy.players = this.players.map((player) => ({ ...player, matrix: player.matrix.clone() }));
    copy.round = this.round;
    copy.result = this.result;
    return copy;
  }

  /** Plays one round, given a move for each seat. */
  play(moves: readonly Move[]): Outcome[] {
    const outcomes = this.seats.map((seat) => this.place(seat, moves[seat]));
    if (!this.setup.solo) {
      for (const seat of this.seats) this.attack(seat, outcomes);
    }
    this.round++;
    this.judge(outcomes.map((outcome) => outcome.loss));
    return outcomes;
  }

  /** Ends the game if there is a cause to: a loss (by seat), the round cap or the solo goal. */
  private judge(losses: readonly (string | undefined)[]): void {
    const losers = this.seats.filter((seat) => losses[seat] !== undefined);
    // One ruling of the judger may cover both seats.
    const causes = [...new Set(losers.map((seat) => losses[seat]))].join("; ");
    const [first, second] = this.players;

    if (this.setup.solo) {
      const scores = [this.scoreOf(0), 0] as const;
      const cleared = `cleared ${first.rowsCleared} rows`;
      if (losers.length > 0) {
        this.result = { scores, winner: null, reason: `${causes}, having ${cleared}` };
      } else if (first.rowsCleared >= (this.setup.soloGoal ?? Number.POSITIVE_INFINITY)) {
        this.result = { scores, winner: 0, reason: `bot 0 ${cleared} and is still alive` };
      }
      return;
    }

    const scores = [this.scoreOf(0), this.scoreOf(1)] as const;
    if (losers.length > 0) {
      this.result = { scores, winner: losers.length === 1 ? otherSeat(losers[0]) : null, reason: causes };
    } else if (this.round >= MAX_ROUNDS) {
      const leader = first.sent > second.sent ? 0 : 1;
      const reason = `after ${MAX_ROUNDS} rounds the garbage sent is ${first.sent} to ${second.sent}`;
      this.result = { scores, winner: first.sent === second.sent ? null : leader, reason };
    }
  }

  private lossOf(seat: Seat, fault: string): string {
    return `in round ${this.round}, bot ${seat} ${fault}`;
  }

  private place(seat: Seat, move: Move): Outcome {
    if ("forfeit" in move) return { cleared: 0, garbage: [], loss: move.forfeit };
    const player = this.players[seat];
    const placement = "fault" in move ? move : followPath(player.matrix, this.piece, move);
    if ("fault" in placement) return { cleared: 0, garbage: [], loss: this.lossOf(seat, placement.fault) };
    const cleared = player.matrix.place(placement);
    player.rowsCleared += countBits(cleared);
    return { placement, cleared, garbage: [] };
  }

  private attack(attacker: Seat, outcomes: readonly Outcome[]): void {
    const seat = otherSeat(attacker);
    const target = this.players[seat];
    const rows = attackOf(countBits(outcomes[attacker].cleared));
    this.players[attacker].sent += rows;
    for (let count = 0; count < rows; count++) {
      const row = garbageRow(this.setup.garbage, this.setup.seed, seat, target.received++);
      outcomes[seat].garbage.push(row);
      if (!target.matrix.raise(row))
        outcomes[seat].loss ??= this.lossOf(seat, "was pushed over the top by garbage");
    }
  }
}
