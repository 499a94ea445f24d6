import { Battle, type Outcome, type Side } from "../engine/battle.ts";
import { COLUMNS, type Placement, ROWS } from "../engine/matrix.ts";
import { followPath } from "../engine/path.ts";
import { PIECE_NAMES, type Piece } from "../engine/pieces.ts";
import { type Replay, readReplay } from "../engine/replay.ts";

/** A solo game can have millions of rounds, so only some positions are kept and the rest played again. */
const CHECKPOINT_ROUNDS = 128;

export const EMPTY = ".";
export const GARBAGE = "G";
const EMPTY_ROW = EMPTY.repeat(COLUMNS);

/** What the engine does not keep: the piece that each cell came from. A string a row, and a letter a cell. */
type Paint = readonly string[];

interface Checkpoint {
  readonly battle: Battle;
  readonly paints: readonly Paint[];
}

/** One player as a round begins, and what it does in that round. */
export interface SeatFrame {
  readonly player: Side;
  readonly paint: Paint;
  /** Absent once the game is over. */
  readonly outcome?: Outcome;
  /** The piece after each step of its path. */
  readonly waypoints: readonly Placement[];
}

export interface Frame {
  /** This round's piece and the next; empty once the game is over. */
  readonly pieces: readonly Piece[];
  readonly sides: readonly SeatFrame[];
}

function repaint(paint: Paint, { placement, cleared, garbage }: Outcome): Paint {
  const rows = [...paint];
  if (placement) {
    const { shape, row, col } = placement;
    for (const cell of shape.cells) {
      const line = rows[row + cell.row];
      const at = col + cell.col;
      rows[row + cell.row] = line.slice(0, at) + PIECE_NAMES[shape.piece] + line.slice(at + 1);
    }
    for (let offset = 0; offset < shape.height; offset++) {
      if (!((cleared >> offset) & 1)) continue;
      rows.splice(row + offset, 1);
      rows.unshift(EMPTY_ROW);
    }
  }
  for (const mask of garbage) {
    rows.push(Array.from(EMPTY_ROW, (_, col) => ((mask >> col) & 1 ? GARBAGE : EMPTY)).join(""));
  }
  return rows.slice(-ROWS);
}

/** Any round of a replay, on demand. */
export class History {
  readonly replay: Replay;
  /** By seat and then by round: the height of the stack and the score as the round begins. */
  readonly heights: number[][] = [[0], [0]];
  readonly scores: number[][] = [[0], [0]];
  private readonly checkpoints: Checkpoint[] = [];

  constructor(bytes: Uint8Array) {
    const blank: Paint = new Array(ROWS).fill(EMPTY_ROW);
    let paints = [blank, blank];
    this.replay = readReplay(bytes, (battle, outcomes) => {
      paints = outcomes.map((outcome, seat) => repaint(paints[seat], outcome));
      if (battle.round % CHECKPOINT_ROUNDS === 0) this.checkpoints.push({ battle: battle.clone(), paints });
      for (const seat of battle.seats) {
        this.heights[seat].push(battle.players[seat].matrix.height);
        this.scores[seat].push(battle.scoreOf(seat));
      }
    });
    this.checkpoints.unshift({ battle: new Battle(this.replay.setup), paints: [blank, blank] });
  }

  /** `round` may be the one after the last, for the final position. */
  frameAt(round: number): Frame {
    const { rounds } = this.replay;
    const checkpoint = this.checkpoints[Math.floor(round / CHECKPOINT_ROUNDS)];
    const battle = checkpoint.battle.clone();
    let { paints } = checkpoint;
    while (battle.round < round) {
      paints = battle.play(rounds[battle.round]).map((outcome, seat) => repaint(paints[seat], outcome));
    }

    const moves = rounds.at(round);
    const outcomes = moves && battle.clone().play(moves);
    const sides = battle.players.map((player, seat): SeatFrame => {
      const waypoints: Placement[] = [];
      const move = moves?.[seat];
      if (Array.isArray(move)) followPath(player.matrix, battle.piece, move, (at) => waypoints.push(at));
      return { player, paint: paints[seat], outcome: outcomes?.[seat], waypoints };
    });
    return { pieces: moves ? [battle.piece, battle.nextPiece] : [], sides };
  }
}
