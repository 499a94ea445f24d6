const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function hashNumber(value: number): number {
  if ((value | 0) === value) return value | 0;
  float[0] = value;
  return Number.isNaN(value) ? 0x7ff80000 : mix(mix(1, floatWords[0]), floatWords[1]);
}

function hashText(text: string): number {
  let hash = 2;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

function hashBytes(bytes: DataView): number {
  const length = bytes.byteLength;
  let [hash, at] = [length, 0];
  for (; at + 4 <= length; at += 4) hash = mix(hash + 1, bytes.getInt32(at, true));
  for (; at < length; at++) hash = mix(hash + 1, bytes.getUint8(at));
  return hash;
}

function hashObject(value: object, seen: Map<object, number>): number {
  let hash = 3;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) hash = mix(hash + 1, hashAny(value[at], seen));
  } else if (ArrayBuffer.isView(value)) {
    hash = hashBytes(new DataView(value.buffer, value.byteOffset, value.byteLength));
  } else if (value instanceof ArrayBuffer) {
    hash = hashBytes(new DataView(value));
  } else if (value instanceof Map || value instanceof Set) {
    for (const item of value) hash = (hash + mix(4, hashAny(item, seen))) | 0;
  } else {
    // A sum, so that the order of the keys does not count.
    for (const key in value) {
      const item = (value as Record<string, unknown>)[key];
      if (item !== undefined) hash = (hash + mix(hashText(key), hashAny(item, seen))) | 0;
    }
  }
  return hash;
}

function hashAny(value: unknown, seen: Map<object, number>): number {
  if (typeof value === "number") return hashNumber(value);
  if (typeof value === "string") return hashText(value);
  if (typeof value !== "object" || value === null) return mix(5, hashText(String(value)));
  let hash = seen.get(value);
  if (hash === undefined) {
    // A state may hold a circle of objects.
    seen.set(value, 0);
    hash = hashObject(value, seen);
    seen.set(value, hash);
  }
  return hash;
}

/** 32 bits that follow the content of a state. Replays store them, so they must never change. */
export const hashValue = (value: unknown): number => hashAny(value, new Map()) >>> 0;

/** A seed for one use of a game's seed, unrelated to those for all other uses. */
export const deriveSeed = (seed: number, use: string, index = 0): number =>
  mix(mix(mix(hashText(use), hashNumber(seed)), index), 6);
