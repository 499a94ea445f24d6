import type { Settings } from "../../../runtime/settings.ts";
import { Random } from "../../../search/random.ts";
import { type Think, Thinker } from "../bot/thinker.ts";
import { AuditedPlaythrough } from "../rules/audited-playthrough.ts";
import { CheckedRules } from "../rules/checked-rules.ts";
import type { Definition } from "../rules/definition.ts";
import { deriveSeed } from "../rules/hash-value.ts";

export interface PlayOptions extends Pick<Settings, "nodes" | "thinkMs" | "seed"> {
  /** Stops the game after so many rounds. */
  readonly maxRounds?: number;
}

export interface PlayedGame<State, Move> {
  readonly state: State;
  readonly moves: readonly Move[];
  /** Undefined if the game was stopped. */
  readonly winner: number | "draw" | undefined;
}

/** Plays one game inside a test. `players` are by seat, and the last also takes any further seats. What they throw is thrown. */
export function playGame<State, Move>(
  definition: Definition<State, Move>,
  players: readonly (Think<State, Move> | "random")[],
  { seed = 1, maxRounds = Infinity, ...budget }: PlayOptions = {},
): PlayedGame<State, Move> {
  const rules = new CheckedRules(definition);
  const random = new Random(deriveSeed(seed, "random"));
  const atRandom: Think<State, Move> = (state, { seat }) => ({
    move: random.pick(rules.choices(state, seat, random)),
  });
  const thinkers = Array.from({ length: rules.seats }, (_, seat) => {
    const player = players[Math.min(seat, players.length - 1)];
    return new Thinker(rules, player === "random" ? atRandom : player, seat, { seed, ...budget });
  });
  const game = new AuditedPlaythrough(rules, seed);
  const moves: Move[] = [];
  while (game.winner === undefined && game.round < maxRounds) {
    const { state, round } = game;
    const chosen = game.movers.flatMap((seat) =>
      thinkers[seat].chooseOrThrow(rules.observe(state, seat), round),
    );
    for (const move of chosen) {
      if (game.winner !== undefined) break;
      game.play(move);
      moves.push(move);
    }
  }
  return { state: game.state, moves, winner: game.winner };
}
