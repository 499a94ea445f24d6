/** Counts moves by their parts, so that a kind with a thousand places does not hide a kind with one. */

/** A field with more values than this is a place or an amount, and no kind of move. */
const MOST_KINDS = 24;
const MOST_VALUES = 20_000;

type Counts = Map<unknown, number>;

export interface Part {
  /** Such as `kind "build"`. */
  readonly name: string;
  readonly count: number;
}

export class Tally {
  /** By the path of a field, how often each of its values was played. One that was only legal has 0. */
  private readonly fields = new Map<string, Counts>();

  add(move: unknown): void {
    this.visit(move, "", (counts, value) => counts.set(value, (counts.get(value) ?? 0) + 1));
  }

  /** The moves with a part that is furthest below its fair share, and how much of that part has been seen. */
  rarest(moves: readonly unknown[]): { moves: unknown[]; seen: number } {
    let [rarest, seen] = [[] as unknown[], Infinity];
    for (const each of moves) {
      let least = Infinity;
      this.visit(each, "", (counts, value) => {
        if (!counts.has(value)) counts.set(value, 0);
        least = Math.min(least, ((counts.get(value) as number) + 1) * counts.size);
      });
      if (least < seen) [rarest, seen] = [[], least];
      if (least === seen) rarest.push(each);
    }
    return { moves: rarest, seen };
  }

  /** The kinds of move, the least played first. */
  kinds(): Part[] {
    return [...this.fields]
      .filter(([, counts]) => counts.size <= MOST_KINDS)
      .flatMap(([path, counts]) =>
        [...counts].map(([value, count]) => ({
          name: `${path.slice(1) || "move"} ${JSON.stringify(value)}`,
          count,
        })),
      )
      .sort((a, b) => a.count - b.count);
  }

  private visit(value: unknown, path: string, action: (counts: Counts, value: unknown) => void): void {
    if (typeof value === "object" && value) {
      for (const key in value) this.visit((value as Record<string, unknown>)[key], `${path}.${key}`, action);
      return;
    }
    const counts = this.fields.get(path) ?? new Map();
    this.fields.set(path, counts);
    if (counts.size < MOST_VALUES || counts.has(value)) action(counts, value);
  }
}
