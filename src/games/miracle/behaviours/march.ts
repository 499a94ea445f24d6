import { type Cell, cellOf, type Pos } from "../engine/board.ts";
import { cubeDistance, reachable } from "../sdk/calculator.ts";
import type { GameMap, Unit } from "../sdk/models.ts";
import type { Destination, Intent } from "./intent.ts";
import type { Orders } from "./orders.ts";
import { costsToGo, NO_ROUTE } from "./route.ts";

/** What the other units with orders are up to. */
export interface Traffic {
  /** The ids of those that are on their way somewhere. */
  readonly passing: ReadonlySet<number>;
  /** Whether another unit of this one's layer has been sent to that very cell. */
  isClaimed(unit: Unit, cell: Cell): boolean;
}

/** How a unit's destination stands. Without `to`, no move helps. */
export interface Progress {
  readonly destination: Destination;
  readonly to?: Pos;
  readonly status: "arrived" | "under way" | "no route";
}

/** A step of the route outweighs any drawback, and a claim on the cell outweighs a step. */
const STEP_WEIGHT = 100;
const CLAIM_WEIGHT = 150;

function stepsThisTurn(unit: Unit, { moveState, runBeyond }: Orders, destination: Destination): number {
  const isUrgent = destination.isRetreat || cubeDistance(unit.pos, destination.pos) > runBeyond;
  const runs = moveState === "run" || (moveState === "auto" && isUrgent);
  return Math.min(unit.maxMove, runs ? Infinity : 1);
}

/** This turn's move on the first of a unit's destinations that is worth it. */
export function planMove(intent: Intent, map: GameMap, traffic: Traffic): Progress | undefined {
  const { unit, agent } = intent;
  const here = cellOf(unit.pos);
  const pace = agent.orders.moveState === "walk" ? 1 : Math.max(1, unit.maxMove);
  for (const destination of intent.destinations()) {
    if (destination.isGoal(here) && !traffic.isClaimed(unit, here)) return { destination, status: "arrived" };
    const costs = costsToGo(unit, pace, destination, map, traffic.passing);
    if (costs[here] > (destination.longestRoute ?? NO_ROUTE)) continue;

    const score = (cell: Cell): number =>
      STEP_WEIGHT * costs[cell] +
      destination.drawback(cell) +
      (traffic.isClaimed(unit, cell) ? CLAIM_WEIGHT : 0);
    let [best, bestScore] = [unit.pos, score(here)];
    for (const ring of reachable({ ...unit, maxMove: stepsThisTurn(unit, agent.orders, destination) }, map)) {
      // Of equally good cells the first on the board wins, whatever order the calculator lists them in.
      for (const pos of ring.sort((a, b) => cellOf(a) - cellOf(b))) {
        const cell = cellOf(pos);
        const candidate = costs[cell] === NO_ROUTE ? Infinity : score(cell);
        if (candidate >= bestScore) continue;
        best = pos;
        bestScore = candidate;
      }
    }
    const cost = costs[cellOf(best)];
    if (cost === NO_ROUTE) return { destination, status: "no route" };
    return {
      destination,
      to: best === unit.pos ? undefined : best,
      status: cost === 0 ? "arrived" : "under way",
    };
  }
  return undefined;
}
