/** Two libraries' tree searches, with their default settings, on the bench's games. */
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Contestant } from "./player.ts";

const require = createRequire(import.meta.url);
const { MCTSBot } = require("boardgame.io/ai");
const { InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");

interface Context {
  readonly G: { readonly state: unknown };
}

export const boardgameIo: Contestant = (game, random) => (root, deadline) => {
  const seatOf = ({ G }: Context): number => game.player(G.state);
  const config = ProcessGameConfig({
    setup: () => ({ state: root }),
    disableUndo: true,
    moves: { play: ({ G }: Context, move: unknown) => ({ state: game.play(G.state, move, random) }) },
    turn: { maxMoves: 1, order: { first: seatOf, next: seatOf } },
    endIf({ G }: Context) {
      const winner = game.winner(G.state);
      return winner === undefined
        ? undefined
        : winner === "draw"
          ? { draw: true }
          : { winner: String(winner) };
    },
  });
  const bot = new MCTSBot({
    game: config,
    enumerate: ({ state }: Context["G"]) =>
      game.winner(state) === undefined
        ? game.moves(state).map((move) => ({ move: "play", args: [move] }))
        : [],
    playoutDepth: 1000,
    // It has no time limit, but compares its count with this after each iteration.
    iterations: () => ({ valueOf: () => (performance.now() < deadline ? Infinity : 1) }),
  });
  return bot
    .play(InitializeGame({ game: config, numPlayers: 2 }), String(game.player(root)))
    .then(({ action }: { action: { payload: { args: unknown[] } } }) => action.payload.args[0]);
};

/** `folder` is a built checkout of taylorvance/multimcts-js. */
export async function loadMultimcts(folder: string): Promise<Contestant> {
  const { GameState, MCTS } = await import(pathToFileURL(join(resolve(folder), "dist/index.js")).href);
  return (game, random) => {
    class Position extends GameState {
      constructor(readonly state: unknown) {
        super();
      }
      getCurrentTeam(): string {
        return game.player(this.state) === 0 ? "first" : "second";
      }
      getLegalMoves(): unknown[] {
        return game.moves(this.state);
      }
      makeMove(move: unknown): Position {
        return new Position(game.play(this.state, move, random));
      }
      isTerminal(): boolean {
        return game.winner(this.state) !== undefined;
      }
      getReward(): Record<string, number> {
        const winner = game.winner(this.state);
        const first = winner === "draw" ? 0.5 : winner === 0 ? 1 : 0;
        return { first, second: 1 - first };
      }
      toString(): string {
        return JSON.stringify(this.state);
      }
    }
    const tree = new MCTS({ random: () => random.next() });
    // It keeps its tree if it is told the moves, so the way from its last root is looked for.
    const advance = (node: typeof tree.root, key: string, depth: number): unknown[] | undefined => {
      if (String(node.state) === key) return [];
      for (const [move, child] of depth > 0 ? node.children : []) {
        const rest = advance(child, key, depth - 1);
        if (rest) return [move, ...rest];
      }
      return undefined;
    };
    return (state, deadline) => {
      // Finding the way is this bench's work, and is not counted against it.
      const maxTimeMs = Math.max(0.001, deadline - performance.now());
      const position = new Position(state);
      for (const move of (tree.root && advance(tree.root, String(position), 1)) ?? [])
        tree.advanceToChild(move);
      const { bestMove } = tree.search(position, { maxTimeMs });
      if (bestMove === null) return game.moves(state)[0];
      tree.advanceToChild(bestMove);
      return bestMove;
    };
  };
}
