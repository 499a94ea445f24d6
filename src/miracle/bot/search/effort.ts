/** How closely the candidates are looked at in one stage of a search. */
export interface Effort {
  /** How many whole turns alpha-beta looks ahead, the candidate included. */
  readonly depth: number;
  /** How many replies a candidate must stand up to. */
  readonly replies: number;
  /** How many turns are tried at each later ply. */
  readonly followUps: number;
  /** The length in turns of each play-out that rates a leaf. A later stage may only add to this list. */
  readonly playOuts: readonly number[];
}

/** Short play-outs rate a leaf best for their cost, so longer ones are added only as time allows. */
const PLAY_OUT_TURNS = [1, 3, 3, 5, 5, 5, 7, 7, 7, 7, 7, 7];

/** Stages count from 1, and each tries a handful of new candidates. */
export function defaultEffort(stage: number): Effort {
  return {
    depth: 2,
    replies: Math.ceil(0.5 * stage ** 0.4),
    followUps: 2,
    playOuts: PLAY_OUT_TURNS.slice(0, Math.ceil(Math.sqrt(stage / 16))),
  };
}
