/** The copy of a user's definition that goes into a page: its rules and its drawing, and nothing of how the bot thinks. */
import { Console } from "node:console";
import { compileFunction } from "node:vm";
import { type AnyNode, type Node, parse } from "acorn";
import { type BundledDefinition, InputError } from "../../game.ts";
import { loadRules } from "../../games/defined/referee/load-rules.ts";
import { CheckedRules } from "../../games/defined/rules/checked-rules.ts";
import type { Definition } from "../../games/defined/rules/definition.ts";
import { hashValue } from "../../games/defined/rules/hash-value.ts";
import { Playthrough } from "../../games/defined/rules/playthrough.ts";
import { isSameMove } from "../../search/hash.ts";
import { Random } from "../../search/random.ts";
import { keyOf, unreachable, walk } from "./reachable.ts";

/** All else in a definition is for the bot. */
const FOR_PAGES: readonly (keyof Definition)[] = [
  ...(["start", "player", "moves", "play", "winner", "seats", "scores", "simultaneous", "hidden"] as const),
  ...(["round", "copy", "undo", "protocol", "title", "help", "describe", "draw", "cells"] as const),
];
const FOR_THE_BOT: readonly string[] = ["evaluate", "features", "playout", "plans", "horizon", "winValue"];
/** It is no number, so a sort by it changes nothing and a stat cannot be taken for true. */
const BLANK_BODY = "{return NaN}";
/** A blank body may matter only at the end of a game. A missing table shows much sooner. */
const [SHORT_TRIAL, WHOLE_TRIAL] = [300, 20_000];

function functionsIn(value: unknown, depth = 3): string[] {
  if (typeof value === "function") return [String(value)];
  return depth > 0 && typeof value === "object"
    ? Object.values(value ?? {}).flatMap((item) => functionsIn(item, depth - 1))
    : [];
}

/** What stands in for a part that is cut, so that the commas round it can stay. */
function filler({ type }: Node): string {
  if (type === "Property") return "...0";
  return type === "VariableDeclarator" ? "{}=0" : ";";
}

function rewrite(code: string, edits: ReadonlyMap<Node, string>): string {
  let [text, end] = ["", 0];
  for (const [node, replacement] of [...edits].sort(([a], [b]) => a.start - b.start || b.end - a.end)) {
    if (node.start < end) continue;
    text += code.slice(end, node.start) + replacement;
    end = node.end;
  }
  return text + code.slice(end);
}

/** With `blanks`, the bot's functions also lose their bodies wherever else they are named. */
function cutOut(code: string, definition: Definition, blanks: readonly string[]): string {
  const program = parse(code, { ecmaVersion: "latest" });
  const edits = new Map<Node, string>();
  const isOfDefinition = (node: AnyNode): boolean =>
    node.type === "SpreadElement" || (keyOf(node) ?? "") in definition;
  walk(program, (node) => {
    if (node.type === "ObjectExpression" && node.properties.every(isOfDefinition)) {
      for (const property of node.properties)
        if (FOR_THE_BOT.includes(keyOf(property) ?? "")) edits.set(property, filler(property));
    }
    const found = node.type === "Property" || node.type === "MethodDefinition" ? node.value : node;
    if (
      found.type.includes("Function") &&
      "body" in found &&
      blanks.includes(code.slice(node.start, node.end))
    ) {
      const body = found.body as Node;
      edits.set(body, body.type === "BlockStatement" ? BLANK_BODY : `(()=>${BLANK_BODY})()`);
    }
    return !edits.has(node);
  });
  const fields = [...FOR_PAGES, "observe", "sample"];
  for (const node of unreachable(program, new Set(edits.keys()), fields)) edits.set(node, filler(node));
  return rewrite(code, edits);
}

/** Runs the code as a page would, and plays a random game by both. Gives what went wrong, if anything. */
function faultOf(code: string, whole: CheckedRules, maxMoves: number): string | undefined {
  const game = new Playthrough(whole, 0);
  const random = new Random(0);
  const moves: unknown[] = [];
  while (game.winner === undefined && moves.length < maxMoves) {
    moves.push(random.pick(whole.moves(game.state)));
    game.play(moves[moves.length - 1]);
  }
  try {
    const module = { exports: {} as { default: Definition } };
    compileFunction(code, ["module", "process", "console"])(module, undefined, new Console(process.stderr));
    const rules = new CheckedRules(module.exports.default);
    const copy = new Playthrough(rules, 0);
    for (const move of moves) copy.play(rules.find(copy.state, move));
    const ends = [game, copy].map(({ state, winner, rules }) => [
      hashValue(state),
      winner,
      rules.scores(state),
    ]);
    return isSameMove(ends[0], ends[1]) ? undefined : "they give another game";
  } catch (error) {
    return (error as Error).message;
  }
}

function cutDown(bundled: BundledDefinition): string {
  const rules = loadRules(bundled);
  const { definition } = rules;
  const shown = FOR_PAGES.flatMap((key) => functionsIn(definition[key]));
  const secret = FOR_THE_BOT.flatMap((key) => functionsIn(definition[key as keyof Definition]));
  const blanked = cutOut(
    bundled.code,
    definition,
    secret.filter((text) => !shown.includes(text)),
  );
  const hasBlank = blanked.includes(BLANK_BODY);
  if (!faultOf(blanked, rules, hasBlank ? WHOLE_TRIAL : SHORT_TRIAL)) {
    if (hasBlank)
      console.error(
        "warning: a page holds none of evaluate(), so it gives NaN where your rules or drawing call it.",
      );
    return blanked;
  }
  // A function without which the game goes another way is one of its rules.
  const code = cutOut(bundled.code, definition, []);
  const fault = faultOf(code, rules, SHORT_TRIAL);
  if (fault === undefined) return code;
  throw new InputError(
    `The rules in src/game.ts do not run in a page (${fault}). There they have no Node, no defineParameters, ` +
      "and nothing that only evaluate, features, playout or plans use. Import a map as JSON, and keep those apart from the rules.",
  );
}

const made = new Map<string, string>();

/** CommonJS with the definition as its default export. Throws an InputError if the rules cannot run in a page. */
export function pageRules(bundled: BundledDefinition): string {
  const code = made.get(bundled.code) ?? cutDown(bundled);
  made.set(bundled.code, code);
  return code;
}
