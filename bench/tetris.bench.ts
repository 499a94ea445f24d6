import {
  Battle,
  bestDrop,
  CONTROLLERS,
  findDrops,
  Matrix,
  type Piece,
  placeAndMeasure,
  type Situation,
  situationOf,
  weigh,
} from "miracle-kit/tetris";
import { parametersFor } from "../template/tetris/src/parameters.ts";
import { choosePlacement } from "../template/tetris/src/search.ts";
import * as plain from "../test/support/plain-tetris.ts";
import { type Benchmark, compare, rate, report } from "./benchmark.ts";

const SITUATIONS = 2000;

/** Rounds from games between two built-ins, so that the stacks are real ones, low and high. */
function collectSituations(): Situation[] {
  const situations: Situation[] = [];
  for (let seed = 0; situations.length < SITUATIONS; seed++) {
    const battle = new Battle({ seed, garbage: seed % 2 === 0 ? "staggered" : "one-hole" });
    while (!battle.result && battle.round < 500) {
      situations.push(situationOf(battle.clone(), 0));
      const controllers = [CONTROLLERS.bcts, CONTROLLERS.dellacherie];
      battle.play(
        controllers.map((weights, seat) => [bestDrop(battle.players[seat].matrix, battle.piece, weights)]),
      );
    }
  }
  return situations;
}

const benchmark: Benchmark = () => {
  const situations = collectSituations();
  const grids = situations.map(({ own }) => plain.gridOf(own.matrix.rows));
  const trial = new Matrix();
  const totals = { ours: 0, plain: 0 };

  /** Finds, makes and scores every drop of every situation, and returns how many there were. */
  const batch = (side: keyof typeof totals, scores: (index: number, piece: Piece) => number[]) => () => {
    let placements = 0;
    totals[side] = 0;
    for (const [index, { piece }] of situations.entries()) {
      for (const score of scores(index, piece)) {
        totals[side] += Math.round(score * 1000);
        placements++;
      }
    }
    return placements;
  };
  const ours = batch("ours", (index, piece) => {
    const { matrix } = situations[index].own;
    return findDrops(matrix, piece).map((drop) =>
      weigh(placeAndMeasure(trial.copyFrom(matrix), drop), CONTROLLERS.bcts),
    );
  });
  const theirs = batch("plain", (index, piece) =>
    plain
      .drops(grids[index], piece)
      .map((drop) => weigh(plain.placeAndMeasure(grids[index], piece, drop), CONTROLLERS.bcts)),
  );

  compare({
    what: "placements tried and evaluated",
    unit: "a second",
    ours: rate(ours),
    peer: "plain array model",
    theirs: rate(theirs),
    better: "higher",
    goal: 5,
  });
  if (totals.ours !== totals.plain) throw new Error("the two models scored the placements differently");

  const decisions = rate(
    () =>
      situations.filter((situation) => choosePlacement(situation, parametersFor(situation.garbage))).length,
  );
  report("the template's choice of a placement", 1000 / decisions, "ms");
};

export default benchmark;
