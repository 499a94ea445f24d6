/** Where two values differ, field by field. */

export interface FieldDifference {
  /** Such as `towers[2].hp`. It is empty for the whole value. */
  readonly path: string;
  readonly ours: unknown;
  readonly theirs: unknown;
}

/** Two programs may round a fraction differently. */
const TOLERANCE = 1e-9;

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

/** A map or a set as an object, so that its order does not count. */
function fieldsOf(value: object): Record<string, unknown> {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return Object.fromEntries([...value].map((item) => [JSON.stringify(item), true]));
  return value as Record<string, unknown>;
}

function isSameLeaf(ours: unknown, theirs: unknown): boolean {
  if (typeof ours !== "number" || typeof theirs !== "number") return (ours ?? null) === (theirs ?? null);
  if (Number.isInteger(ours) && Number.isInteger(theirs)) return ours === theirs;
  return Object.is(ours, theirs) || Math.abs(ours - theirs) <= TOLERANCE * Math.max(1, Math.abs(theirs));
}

export function differingFields(ours: unknown, theirs: unknown): FieldDifference[] {
  const found: FieldDifference[] = [];
  const keys: (string | number)[] = [];
  const ancestors: unknown[] = [];
  const compare = (a: unknown, b: unknown): void => {
    if (a === b || ancestors.includes(a)) return;
    if (typeof a !== "object" || typeof b !== "object" || !a || !b || isList(a) !== isList(b)) {
      if (isSameLeaf(a, b)) return;
      const path = keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
      found.push({ path: path.replace(/^\./, ""), ours: a, theirs: b });
      return;
    }
    const [first, second] = [fieldsOf(a), fieldsOf(b)];
    const visit = (key: string | number): void => {
      if (first[key] === second[key]) return;
      keys.push(key);
      compare(first[key], second[key]);
      keys.pop();
    };
    ancestors.push(a);
    if (isList(a) && isList(b)) for (let at = 0; at < Math.max(a.length, b.length); at++) visit(at);
    else for (const key of Object.keys({ ...first, ...second })) visit(key);
    ancestors.pop();
  };
  compare(ours, theirs);
  return found;
}
