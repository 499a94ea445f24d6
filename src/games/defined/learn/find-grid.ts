/** Works out from their marks in random games whether features describe a board, and how they number its cells. */
import {
  type Form,
  flipCell,
  flipsOf,
  type Grid,
  rectangle,
  type Size,
  tuplesOf,
} from "../../../network/grid.ts";
import type { Block, Layout } from "../../../network/layout.ts";
import { Random } from "../../../search/random.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { Playthrough } from "../rules/playthrough.ts";
import { type GameNetwork, MOVER, STATE, twinOf } from "./game-network.ts";

const [MOST_GAMES, MOST_MOVES, MOST_STATES] = [30, 2000, 200];
/** With more, each pattern would be too rare to learn. */
const MOST_CONTENTS = 5;
/** The cases that one feature has for each cell. */
const MOST_KINDS = 6;
const [SHORTEST_SIDE, LONGEST_SIDE, MOST_OBLONG] = [3, 32, 2];
/** A feature that never marks more cells than this is more likely a number. */
const FEW_PIECES = 4;
/** The patterns of one form, the weights of one mover, and the tuples that a rating looks up. */
const [MOST_PATTERNS, MOST_WEIGHTS, MOST_TUPLES] = [20_000, 300_000, 1200];

/** A guess at what a feature's cases mean. They run through `stride` kinds of piece, then the cells, then more kinds. */
interface Reading extends Size {
  readonly block: Block;
  readonly stride: number;
  /** How seat 1's board is turned against that of seat 0. */
  readonly flips: number;
}

/** Each cell has a bit for each seat and kind that marks it. */
type Board = Int32Array;

function readingsOf(block: Block): Reading[] {
  const sides = Array.from({ length: LONGEST_SIDE - SHORTEST_SIDE + 1 }, (_, index) => SHORTEST_SIDE + index);
  // The cell is one of the feature's numbers, or two of them, or a part of its only one.
  const { sizes } = block;
  const isCell = ({ width, height }: Size): boolean =>
    sizes.length === 1 ||
    sizes.some((size, at) => size === width * height || (size === height && sizes[at + 1] === width));
  return sides
    .flatMap((width) => sides.map((height) => ({ width, height })))
    .filter(({ width, height }) => Math.max(width / height, height / width) <= MOST_OBLONG)
    .flatMap((size) => {
      const kinds = block.cases / (size.width * size.height);
      if (!Number.isInteger(kinds) || kinds > MOST_KINDS || !isCell(size)) return [];
      const strides = [...new Set([1, kinds])];
      return strides.flatMap((stride) => flipsOf(size).map((flips) => ({ ...size, block, stride, flips })));
    });
}

/** The cell that a seat's mark means, and its bit there. `order` is the reading's place among those of the grid. */
function meaningOf(reading: Reading, order: number, seat: number, each: number): [cell: number, bit: number] {
  const { width, height, stride, flips } = reading;
  const place = Math.floor(each / stride);
  const kind = (each % stride) + Math.floor(place / (width * height));
  return [
    flipCell(place % (width * height), seat * flips, reading),
    1 << (2 * (order * MOST_KINDS + kind) + seat),
  ];
}

/** `marks` has, for each state and seat, the rows that were marked, as those of the first side. */
function boardsOf(readings: readonly Reading[], marks: readonly number[][][]): Board[] {
  return marks.map((bySeat) => {
    const board = new Int32Array(readings[0].width * readings[0].height);
    for (const [order, reading] of readings.entries()) {
      const { firstRow, cases } = reading.block;
      for (const [seat, rows] of bySeat.entries()) {
        for (const row of rows) {
          if (row < firstRow || row >= firstRow + cases) continue;
          const [cell, bit] = meaningOf(reading, order, seat, row - firstRow);
          board[cell] |= bit;
        }
      }
    }
    return board;
  });
}

/** In rising order, so each comes after those that are a part of it. */
function contentsOf(boards: readonly Board[]): number[] {
  const contents = new Set<number>();
  for (const board of boards) for (const content of board) contents.add(content);
  return [...contents].sort((a, b) => a - b);
}

/** The share of neighbours that hold the same. It is highest at the board's true width. */
function likenessOf(boards: readonly Board[], { width, height }: Size): number {
  let same = 0;
  for (const board of boards) {
    for (let cell = 0; cell < board.length; cell++)
      same +=
        Number(cell % width > 0 && board[cell] === board[cell - 1]) +
        Number(board[cell] === board[cell - width]);
  }
  return same / (2 * width * height - width - height);
}

/** The best way to read one more feature: a wrong one puts pieces on top of each other, and so has more contents. */
function bestReading(
  block: Block,
  known: readonly Reading[],
  marks: readonly number[][][],
): Reading | undefined {
  const oblong = ({ width, height }: Size): number => Math.abs(width - height);
  return readingsOf(block)
    .filter(({ width, height }) => known.every((other) => other.width === width && other.height === height))
    .flatMap((reading) => {
      const boards = boardsOf([...known, reading], marks);
      const contents = contentsOf(boards).length;
      const hasPieces = boards.some((board) => board.filter(Boolean).length > FEW_PIECES);
      if (contents > MOST_CONTENTS || contents < 2 || !hasPieces) return [];
      return { reading, contents, cells: boards[0].length, likeness: likenessOf(boards, reading) };
    })
    .sort(
      (a, b) =>
        a.contents - b.contents ||
        a.cells - b.cells ||
        oblong(a.reading) - oblong(b.reading) ||
        a.reading.flips - b.reading.flips ||
        b.likeness - a.likeness,
    )[0]?.reading;
}

function lines(length: number): Form["points"][] {
  const across = rectangle(length, 1);
  return [
    across,
    rectangle(1, length),
    across.map(([x]) => [x, x]),
    across.map(([x]) => [length - 1 - x, x]),
  ];
}

/** The most useful first, as many as fit. */
function formsFor(size: Size, contents: number): Form[] {
  const boxes = (width: number, height: number): Form["points"][] => [
    rectangle(width, height),
    rectangle(height, width),
  ];
  const shared = (all: Form["points"][]): Form[] => all.map((points) => ({ points, isShared: true }));
  const own = (all: Form["points"][]): Form[] => all.map((points) => ({ points, isShared: false }));
  const forms = shared(lines(Math.min(5, size.width, size.height)));
  const addFirstFitting = (...choices: Form[][]): void => {
    const fitting = choices.find((more) => {
      const { tuples, size: weights } = tuplesOf({ ...size, contents, forms: [...forms, ...more] });
      return weights <= MOST_WEIGHTS && tuples.length <= MOST_TUPLES;
    });
    forms.push(...(fitting ?? []));
  };
  addFirstFitting(shared(contents ** 9 <= MOST_PATTERNS ? [rectangle(3, 3)] : boxes(2, 3)));
  addFirstFitting(own(lines(4)));
  addFirstFitting(own(boxes(2, 4)), own(boxes(2, 3)));
  return forms;
}

function sampleMarks<State, Move>(
  rules: CheckedRules<State, Move>,
  network: GameNetwork<State>,
): number[][][] {
  const random = new Random(1);
  const marks: number[][][] = [];
  for (let games = 0; games < MOST_GAMES; games++) {
    const game = new Playthrough(rules, games);
    for (
      ;
      game.winner === undefined && marks.length < MOST_MOVES;
      game.play(random.pick(rules.moves(game.state)))
    )
      marks.push(network.marksOf(game.state));
  }
  return marks.filter(() => random.below(marks.length) < MOST_STATES);
}

/** Undefined unless the game has two seats, and a board whose cells hold one of a few things. */
export function findGrid<State, Move>(
  rules: CheckedRules<State, Move>,
  network: GameNetwork<State>,
): Grid | undefined {
  const { blocks, shape }: Layout = network.layout;
  if (rules.seats !== 2) return undefined;
  const sample = sampleMarks(rules, network);
  const readings: Reading[] = [];
  for (const block of blocks.filter(({ name }) => name.startsWith(STATE))) {
    const hasBits = 2 * MOST_KINDS * (readings.length + 1) < 32;
    const reading = hasBits && bestReading(block, readings, sample);
    if (reading) readings.push(reading);
  }
  if (readings.length === 0) return undefined;

  const { width, height } = readings[0];
  const contents = contentsOf(boardsOf(readings, sample));
  const bySide = (marksOf: (seat: number, mover: number) => number[]): number[][] => {
    const sides = new Array<number[]>(shape.sides).fill([]);
    for (const seat of [0, 1])
      for (const mover of [0, 1]) sides[twinOf(2, seat, mover)] = marksOf(seat, mover);
    return sides;
  };
  const marks = { [MOVER]: bySide((_, mover) => [contents.length * width * height + mover]) } as Record<
    string,
    number[][]
  >;
  for (const [order, reading] of readings.entries()) {
    marks[reading.block.name] = bySide((seat) =>
      Array.from({ length: reading.block.cases }, (_, each) => {
        const [cell, bit] = meaningOf(reading, order, seat, each);
        return (
          contents.length * cell +
          Math.max(
            0,
            contents.findIndex((content) => content & bit),
          )
        );
      }),
    );
  }
  return {
    width,
    height,
    contents: contents.length,
    marks,
    forms: formsFor({ width, height }, contents.length),
  };
}
