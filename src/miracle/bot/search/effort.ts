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

/** Stages count from 1, and each tries a handful of new candidates. */
export function defaultEffort(stage: number): Effort {
  return { depth: 2, replies: Math.ceil(0.5 * stage ** 0.4), followUps: 2, playOuts: [1] };
}
