/** Where a feature writes what it sees. It may write once, many times, or not at all. */
export interface Marks {
  /** Marks one case, with one whole number for each of the feature's `sizes`. One too large counts as the largest. */
  mark(a?: number, b?: number, c?: number, d?: number): void;
  /** Like `mark`, for something that there can be more or less of. Amounts from -2 to 2 are learnt best. */
  add(amount: number, a?: number, b?: number, c?: number): void;
}

export interface Feature<Subject extends unknown[]> {
  /** How many values each number that it marks can have: `[7, 2]` for `mark(type, isHurt)`. Four at most. */
  readonly sizes: readonly number[];
  readonly see: (out: Marks, ...subject: Subject) => void;
}

/** Things of which a seat has several, and that each have features of their own. */
export interface Pieces<State> {
  count(state: State, seat: number): number;
  /** Each is asked for every piece, by its index from 0. */
  readonly features: Readonly<Record<string, Feature<[state: State, seat: number, index: number]>>>;
}

/** What a game's definition says about learning. */
export interface Learnable<State> {
  /** What a network knows of a state, by name. Each is asked once for each seat. */
  readonly features?: Readonly<Record<string, Feature<[state: State, seat: number]>>>;
  readonly pieces?: Pieces<State>;
}
