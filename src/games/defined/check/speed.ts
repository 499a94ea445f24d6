/** Times a definition's functions on states of real games. */
import { Random } from "../../../search/random.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";

const MS_PER_FUNCTION = 100;

export interface Speed {
  /** Of a play-out, which calls `winner`, `player`, `moves` and `play` for each. */
  readonly movesPerSecond: number;
  /** The slowest first. */
  readonly functions: readonly { readonly name: string; readonly microseconds: number }[];
}

/** Leaves out the time of other programs, but on Windows it moves in steps of 16 ms. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function timeRules(rules: CheckedRules, states: readonly unknown[]): Speed {
  const { definition: game, playsInPlace } = rules;
  const random = new Random(1);
  const moves = states.map((state) => random.pick(rules.moves(state)));
  const calls: Record<string, ((state: unknown, at: number) => unknown) | undefined> = {
    winner: (state) => game.winner(state),
    player: (state) => game.player(state),
    moves: (state) => [...game.moves(state)],
    play: (state, at) => game.play(state, moves[at], random),
    copy: game.copy && ((state) => game.copy?.(state)),
    hash: game.hash && ((state) => game.hash?.(state)),
    evaluate: game.evaluate && ((state) => game.evaluate?.(state)),
    playout: game.playout && ((state) => game.playout?.(state, random)),
  };
  const functions = Object.entries(calls).flatMap(([name, call]) => {
    if (!call) return [];
    // The quickest pass is the one that the compiler and other programs have disturbed least.
    let leastMs = Infinity;
    for (const end = performance.now() + MS_PER_FUNCTION; performance.now() < end; ) {
      const given = name === "play" && playsInPlace ? states.map((state) => rules.copy(state)) : states;
      const [start, startCpu] = [performance.now(), cpuMs()];
      rules.call(name, () => given.forEach(call));
      leastMs = Math.min(leastMs, performance.now() - start, cpuMs() - startCpu || Infinity);
    }
    return { name, microseconds: (1000 * leastMs) / states.length };
  });
  const perMove = functions.slice(0, 4).reduce((sum, { microseconds }) => sum + microseconds, 0);
  return {
    movesPerSecond: 1e6 / perMove,
    functions: functions.sort((a, b) => b.microseconds - a.microseconds),
  };
}
