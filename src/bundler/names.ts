/**
 * esbuild renames classes and functions, and its `keepNames` puts each name back with a call to `__name`. For a
 * closure that call runs whenever the closure is made, and a search makes millions. So the calls are taken out
 * again wherever the language can give the name for free. Every line stays in place, for the source map.
 */
import jsTokens from "js-tokens";

const CALL = "/* @__PURE__ */ __name(";
/** A function that has a name of its own takes none from its place. */
const NAMED = /^(?:class\b|(?:async )?function\*? ([^\s(]+))/;
const NAME_ARGUMENT = /, ("[^"]+")\)$/;
const STATEMENT = /^ *__name\(([^\s,]+), "([^"]+)"\);$/gm;
const INNER_FUNCTION = /^ +(?:async )?function\*? ([^\s(]+)\(/gm;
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

function withoutCall(call: string): string {
  const ending = NAME_ARGUMENT.exec(call.slice(call.lastIndexOf(', "')));
  if (!ending) return call;
  const [{ length }, name] = [ending[0], ending[1]];
  const value = withoutCalls(call.slice(CALL.length, -length));
  const named = NAMED.exec(value);
  // A function takes the name of the property that it is written in, and V8 optimizes the object away.
  if (!named) return `${`({${name}:`.padEnd(CALL.length)}${value}}[${name}])`;
  if (`"${named[1]}"` === name) return `${"(".padEnd(CALL.length)}${value}${")".padStart(length)}`;
  return CALL + value + ending[0];
}

function withoutCalls(code: string): string {
  let [result, done] = ["", 0];
  for (let start = code.indexOf(CALL); start >= 0; start = code.indexOf(CALL, done)) {
    const end = start + callLength(code.slice(start));
    result += code.slice(done, start) + withoutCall(code.slice(start, end));
    done = end;
  }
  return result + code.slice(done);
}

/**
 * An inner function gets a number after its name if any file has that name at its top level. It can have its own
 * name back, unless this file uses either name for something else.
 */
function restoreInnerNames(code: string, readSource: () => string): string {
  const inner = new Set(Array.from(code.matchAll(INNER_FUNCTION), ([, name]) => name));
  const renamed = [...code.matchAll(STATEMENT)].filter(([, now, own]) => now !== own && inner.has(now));
  if (renamed.length === 0) return code;
  const source = readSource();
  let tokens = Array.from(jsTokens(code), ({ value }) => value);
  const isProperty = (at: number): boolean =>
    [".", "?."].includes(tokens[at - 1]) || (tokens[at + 1] === ":" && tokens[at - 2] !== "case");
  for (const [, now, own] of renamed) {
    if (source.includes(now) || tokens.some((token, at) => token === own && !isProperty(at))) continue;
    tokens = tokens.map((token) => (token === now ? own : token));
  }
  return tokens.join("");
}

/** Takes the cost out of one file's code, which esbuild wrote with `keepNames`. */
export function makeNamesFree(code: string, readSource: () => string): string {
  return (
    withoutCalls(restoreInnerNames(code, readSource))
      .replace(STATEMENT, (statement, now, own) => (now === own ? "" : statement))
      // Setting a class's name slows down its static members, so leave alone one that is right.
      .replace(HELPER, "$1 target.name === value ? target :")
  );
}
