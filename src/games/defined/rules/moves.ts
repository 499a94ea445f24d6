/** Whether two moves are the same JSON value. The order of keys does not count. */
export function isSameMove(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const [first, second] = [a, b] as Record<string, unknown>[];
  for (const key in first) if (!isSameMove(first[key], second[key])) return false;
  for (const key in second) if (first[key] === undefined && second[key] !== undefined) return false;
  return true;
}

const SHOWN_CHARACTERS = 100;

/** Any value, short enough for a message. */
export function show(value: unknown): string {
  let text: string;
  try {
    text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? String(value));
  } catch {
    text = String(value);
  }
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text;
}

export function isJson(value: unknown): boolean {
  if (typeof value !== "object")
    return ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
  if (value === null) return true;
  if (Array.isArray(value)) return value.every(isJson);
  const isPlain = Object.prototype.toString.call(value) === "[object Object]";
  return isPlain && Object.values(value).every((item) => item === undefined || isJson(item));
}
