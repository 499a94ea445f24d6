import { defineGame } from "miracle-kit/game";
import { cells, describe, draw } from "./drawing.ts";
import { evaluate } from "./evaluate.ts";
import { protocol } from "./protocol.ts";
import { allows, type Move, moves, play, scores, winner } from "./rules.ts";
import { copy, type State, start } from "./state.ts";
import { plans, playout } from "./tactics.ts";

export default defineGame<State, Move>({
  start: (random) => start(BigInt(1 + random.below(2 ** 31))),
  player: (state) => state.player,
  moves,
  allows,
  play,
  copy,
  winner,
  scores,
  protocol,

  evaluate,
  plans,
  playout,
  // `evaluate` looks ahead by itself.
  horizon: 0,

  title: { en: "AntWar", zh: "蚁洋陷役" },
  help: {
    en: "Ants hatch at each base and walk to the other by themselves. Each that arrives takes a point from it. Click your cells to build and upgrade towers, and then end the turn. After 512 rounds the base with more points wins, or else the side with more kills.",
    zh: "蚂蚁从双方基地出生，自己走向对方基地，每到达一只就扣对方一点血。点击己方的格子建塔或升级，然后结束回合。512 回合后基地血量多的一方获胜；血量相同则击杀多的一方获胜。",
  },
  describe,
  cells,
  draw,
});
