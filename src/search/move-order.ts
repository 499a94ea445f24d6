export const NO_INDEX = -1;

/** Walks through a state's moves without changing the game's list. */
export interface MoveOrder<Move> {
  /** Steps to the next move, if there is one. */
  advance(): boolean;
  readonly move: Move;
  /** Its place in the game's list. */
  readonly index: number;
  close(): void;
}

/** The move that was best here before, then the killer, then the rest as they are listed. */
export class ArrayOrder<Move> implements MoveOrder<Move> {
  index = NO_INDEX;
  private stage: "remembered" | "killer" | "rest" = "remembered";
  private next = 0;

  constructor(
    private readonly moves: readonly Move[],
    private readonly remembered: number,
    private readonly killer: number,
  ) {}

  get move(): Move {
    return this.moves[this.index];
  }

  advance(): boolean {
    const { remembered, killer } = this;
    if (this.stage === "remembered") {
      this.stage = "killer";
      if (this.take(remembered)) return true;
    }
    if (this.stage === "killer") {
      this.stage = "rest";
      if (killer !== remembered && this.take(killer)) return true;
    }
    while (this.next === remembered || this.next === killer) this.next++;
    return this.take(this.next++);
  }

  close(): void {}

  private take(index: number): boolean {
    this.index = index;
    return index !== NO_INDEX && index < this.moves.length;
  }
}

/** A generator's own order, so that no move is made before it is needed. */
export class LazyOrder<Move> implements MoveOrder<Move> {
  index = NO_INDEX;
  move!: Move;
  private readonly iterator: Iterator<Move>;

  constructor(moves: Iterable<Move>) {
    this.iterator = moves[Symbol.iterator]();
  }

  advance(): boolean {
    const { done, value } = this.iterator.next();
    this.move = value;
    this.index++;
    return !done;
  }

  close(): void {
    this.iterator.return?.();
  }
}
