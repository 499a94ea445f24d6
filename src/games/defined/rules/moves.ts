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
