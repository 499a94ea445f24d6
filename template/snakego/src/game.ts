import { defineGame } from "miracle-kit/game";
import { cells, describe, draw } from "./drawing.ts";
import { evaluate } from "./evaluate.ts";
import { features, pieces } from "./features.ts";
import { sensibleMoves } from "./fight.ts";
import { protocol } from "./protocol.ts";
import { copy, type Move, moves, play, randomSchedule, type State, scores, start, winner } from "./rules.ts";

export default defineGame<State, Move>({
  start: (random) => start(randomSchedule(random)),
  player: (state) => state.player,
  round: (state) => state.round,
  moves,
  play,
  copy,
  winner,
  scores,
  protocol,

  evaluate,
  plans: (state) => sensibleMoves(state).map((move) => [move]),
  features,
  pieces,

  title: { en: "SnakeGo", zh: "贪吃蛇围棋" },
  help: {
    en: "Move each of your snakes once a turn. A snake that meets its own body turns the loop, and all inside, into your walls. A snake that hits anything else dies. After 512 rounds, the side with more cells wins.",
    zh: "每回合让你的每条蛇各走一步。蛇撞到自己的身体时，围成的圈和圈内都变成你的墙；撞到别的东西则死亡。512 回合后，占格多的一方获胜。",
  },
  describe,
  cells,
  draw,
});
