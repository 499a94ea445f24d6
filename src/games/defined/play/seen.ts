/** A running game as the person's seat sees it. The page is told nothing else, so it cannot give a secret away. */
import type { CheckedRules } from "../rules/checked-rules.ts";
import { addToTurns, type History, type Turn } from "../rules/history.ts";
import { Playthrough } from "../rules/playthrough.ts";
import { decodeState, encodeState, parsePosition } from "../rules/position.ts";
import { parseReplay } from "../rules/replay.ts";

/** A state, and what led to it. */
export interface SeenStep {
  readonly state: unknown;
  /** That which is played from this state on. */
  readonly round: number;
  /** Who moved. The first step has none. */
  readonly seat?: number;
  /** Missing if it is secret. */
  readonly move?: unknown;
}

export const encodeStep = (step: SeenStep): string => encodeState(step);
export const decodeStep = (text: string): SeenStep => decodeState(text);

export function historyOfSeen(steps: readonly SeenStep[]): History {
  const turns: Turn[] = [];
  let chosenAt = 0;
  for (const [from, { seat = 0 }] of steps.slice(1).entries()) {
    const { round } = steps[from];
    if (round !== steps[chosenAt].round) chosenAt = from;
    addToTurns(turns, { seat, from, chosenAt, round, botRound: round, isOpening: false });
  }
  return { states: steps.map(({ state }) => state), moves: steps.slice(1).map(({ move }) => move), turns };
}

/** Follows a game by the user's own rules from its replay so far. */
export class Witness {
  readonly seen: string[] = [];
  private readonly rules: CheckedRules;
  private readonly seat: number;
  private game?: Playthrough;

  constructor(rules: CheckedRules, seat: number) {
    this.rules = rules;
    this.seat = seat;
  }

  catchUp(replay: Uint8Array): void {
    const { rules } = this;
    const { seed, from, moves } = parseReplay(replay, "The game");
    if (!this.game) {
      this.game = new Playthrough(
        rules,
        seed,
        from === undefined ? undefined : parsePosition(from, "The position"),
      );
      this.see(this.game);
    }
    for (const move of moves.slice(this.game.ply)) {
      const [seat] = this.game.movers;
      this.game.play(move);
      this.see(this.game, seat, rules.definition.hidden && seat !== this.seat ? undefined : move);
    }
  }

  private see({ state, round }: Playthrough, seat?: number, move?: unknown): void {
    this.seen.push(encodeStep({ state: this.rules.observe(state, this.seat), round, seat, move }));
  }
}
