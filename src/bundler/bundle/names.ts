/**
 * esbuild renames classes and functions, and its `keepNames` puts each name back with a call to `__name`. For a
 * closure that call runs whenever the closure is made, and a search makes millions. So the calls are taken out
 * again wherever the language can give the name for free. Every line stays in place, for the source map.
 */
import jsTokens from "js-tokens";

const CALL = "/* @__PURE__ */ __name(";
const NAMED = /^(?:async )?function\*? ([^\s(]+)/;
const NAME_ARGUMENT = /, "([^"]+)"\)$/;
const STATEMENT = /^ *__name\(([^\s,]+), "([^"]+)"\);$/gm;
const INNER_FUNCTION = /^ +(?:async )?function\*? ([^\s(]+)\(/gm;
const SELF_NAMED_CLASS = /^var (\w+) = class _\1 .*\n +static \{\n +__name\(this, "\1"\);$/gm;
const HELPER = /^(var __name = \(target, value\) =>)/m;

/** The length of the call that `code` starts with. */
function callLength(code: string): number {
  let [length, depth] = [0, 0];
  for (const { value } of jsTokens(code)) {
    length += value.length;
    if (value === "(") depth++;
    else if (value === ")" && --depth === 0) break;
  }
  return length;
}

/**
 * An inner function gets a number after its name if any scope around it, or any file's top level, has that name.
 * It can have its own name back, unless `code` uses that for something else or the source has the numbered one.
 */
function renameBack(code: string, now: string, own: string, readSource: () => string): string {
  if (now === own || readSource().includes(now)) return code;
  const tokens = Array.from(jsTokens(code), ({ value }) => value);
  const isProperty = (at: number): boolean =>
    [".", "?."].includes(tokens[at - 1]) || (tokens[at + 1] === ":" && tokens[at - 2] !== "case");
  if (tokens.some((token, at) => token === own && !isProperty(at))) return code;
  return tokens.map((token) => (token === now ? own : token)).join("");
}

/**
 * A class that names itself becomes `var State = class _State`. Once such a subclass is renamed at run time,
 * Node 20 tries again and again to optimize each function that makes one, and always fails.
 */
function unprefixClass(code: string, own: string, readSource: () => string): string {
  const now = `_${own}`;
  if (readSource().includes(now)) return code;
  return code.replace(new RegExp(`(?<![\\w$])${now}(?![\\w$])`, "g"), ` ${own}`);
}

function withoutCall(call: string, readSource: () => string): string {
  const [ending, own] = NAME_ARGUMENT.exec(call.slice(call.lastIndexOf(', "'))) ?? [];
  if (!ending) return call;
  const value = withoutCalls(call.slice(CALL.length, -ending.length), readSource);
  if (value.startsWith("class")) return CALL + value + ending;
  const now = NAMED.exec(value)?.[1];
  // A function with no name takes that of the property that it is written in, and V8 optimizes the object away.
  if (!now) return `${`({"${own}":`.padEnd(CALL.length)}${value}}["${own}"])`;
  const renamed = renameBack(value, now, own, readSource);
  if (NAMED.exec(renamed)?.[1] !== own) return CALL + value + ending;
  return `${"(".padEnd(CALL.length)}${renamed}${")".padStart(ending.length)}`;
}

function withoutCalls(code: string, readSource: () => string): string {
  let [result, done] = ["", 0];
  for (let start = code.indexOf(CALL); start >= 0; start = code.indexOf(CALL, done)) {
    const end = start + callLength(code.slice(start));
    result += code.slice(done, start) + withoutCall(code.slice(start, end), readSource);
    done = end;
  }
  return result + code.slice(done);
}

/** Takes the cost out of one file's code, which esbuild wrote with `keepNames`. */
export function makeNamesFree(code: string, readSource: () => string): string {
  const inner = new Set(Array.from(code.matchAll(INNER_FUNCTION), ([, name]) => name));
  const unprefixed = [...code.matchAll(SELF_NAMED_CLASS)].reduce(
    (text, [, own]) => unprefixClass(text, own, readSource),
    code,
  );
  const renamed = [...code.matchAll(STATEMENT)]
    .filter(([, now]) => inner.has(now))
    .reduce((text, [, now, own]) => renameBack(text, now, own, readSource), unprefixed);
  return (
    withoutCalls(renamed, readSource)
      .replace(STATEMENT, (statement, now, own) => (now === own ? "" : statement))
      // Setting a class's name slows down its static members, so leave alone one that is right.
      .replace(HELPER, "$1 target.name === value ? target :")
  );
}
