/** Finds the ways to mirror or turn a game's board that change nothing, by playing games beside their images. */
import { flipCell, flipsOf, type Size } from "../../../network/grid.ts";
import type { Shape } from "../../../network/layout.ts";
import { keyOfInput, mapRows, rowMapOf, type Symmetry } from "../../../network/symmetry.ts";
import { roughKey } from "../../../search/hash.ts";
import { Random } from "../../../search/random.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import type { GameNetwork } from "./game-network.ts";

/** A symmetry must hold in this many whole games, or in as many as so many moves allow, if those are enough. */
const [MOST_GAMES, LEAST_GAMES, MOST_MOVES] = [40, 5, 50_000];
const LONGEST_SIDE = 64;

/** Those whose cells a feature may mark, by one number or by two. */
function gridsOf({ features }: Shape): Size[] {
  const counts = features.flatMap(({ sizes }) =>
    sizes.flatMap((size, at) => [size, size * (sizes[at + 1] ?? 1)]),
  );
  const widths = Array.from({ length: LONGEST_SIDE - 1 }, (_, index) => index + 2);
  return [...new Set(counts)]
    .flatMap((cells) => widths.map((width) => ({ width, height: cells / width })))
    .filter(({ height }) => Number.isInteger(height) && height <= LONGEST_SIDE);
}

/** For each way to mirror or turn the grid, where each cell goes. */
const imagesOf = (grid: Size): number[][] =>
  flipsOf(grid).map((flips) =>
    Array.from({ length: grid.width * grid.height }, (_, cell) => flipCell(cell, flips, grid)),
  );

/** Where each case of a feature goes, if every number or pair of numbers that fits the grid is a cell. */
function casesOf(sizes: readonly number[], grid: Size, cells: readonly number[]): number[] {
  if (sizes.length === 0) return [0];
  const isPair = sizes[0] === grid.height && sizes[1] === grid.width;
  const firsts = isPair || sizes[0] === cells.length ? cells : [...new Array(sizes[0]).keys()];
  const rest = casesOf(sizes.slice(isPair ? 2 : 1), grid, cells);
  return firsts.flatMap((first) => rest.map((each) => first * rest.length + each));
}

/** Tells states apart by all that a network or a result depends on. With a row map, it describes the state's image. */
type Describe<State> = (state: State, rowMap?: Int32Array) => string;

/** Whether each move of some random games has a twin in the game's image, with the same luck and the same outcome. */
function holds<State, Move>(
  rules: CheckedRules<State, Move>,
  describe: Describe<State>,
  rowMap: Int32Array,
): boolean {
  const random = new Random(1);
  // A move's twin is mostly the one that it had before, so that is tried first.
  const twins = new Map<number, number>();
  let played = 0;
  for (let games = 0; games < MOST_GAMES; games++) {
    let state = rules.start(new Random(games));
    let image = state;
    if (describe(state, rowMap) !== describe(image)) return false;
    while (rules.winner(state) === undefined) {
      if (played > MOST_MOVES) return games >= LEAST_GAMES;
      const [moves, others] = [rules.moves(state), rules.moves(image)];
      if (moves.length !== others.length) return false;
      const [move, luck] = [random.pick(moves), random.below(2 ** 32)];
      state = rules.play(state, move, new Random(luck));
      const wanted = describe(state, rowMap);
      const known = twins.get(roughKey(move));
      const twin = [...others.filter((other) => roughKey(other) === known), ...others].find((other) => {
        played++;
        return describe(rules.play(image, other, new Random(luck))) === wanted;
      });
      if (twin === undefined) return false;
      twins.set(roughKey(move), roughKey(twin));
      image = rules.play(image, twin, new Random(luck));
    }
  }
  return true;
}

/** Only those that also leave the start as it is. The one that moves nothing is left out. */
export function findSymmetries<State, Move>(
  rules: CheckedRules<State, Move>,
  network: GameNetwork<State>,
): Symmetry[] {
  const { layout } = network;
  const { shape } = layout;
  const describe: Describe<State> = (state, rowMap) => {
    const winner = rules.winner(state);
    if (winner !== undefined) return `${winner} with ${rules.scores(state)}`;
    const { input } = network.example(state, []);
    return `${keyOfInput(rowMap ? mapRows(input, rowMap) : input)}`;
  };
  const candidates = gridsOf(shape).flatMap((grid) =>
    imagesOf(grid).map((cells) => shape.features.map(({ sizes }) => casesOf(sizes, grid, cells))),
  );
  return [...new Map(candidates.map((each) => [`${each}`, each])).values()]
    .filter((symmetry) => symmetry.some((cases) => cases.some((image, each) => image !== each)))
    .filter((symmetry) => holds(rules, describe, rowMapOf(layout, symmetry)));
}
