/** Tries a definition on one random game, so that its faults are named before any bot meets them. */
import { Random } from "../../../search/random.ts";
import { AuditedPlaythrough, blameChange, endlessGame, MAX_MOVES } from "./audited-playthrough.ts";
import { type CheckedRules, RulesError } from "./checked-rules.ts";
import { hashValue } from "./hash-value.ts";
import { show } from "./moves.ts";

const AUDITED_MOVES = 100;

function auditOptional<State, Move>(
  rules: CheckedRules<State, Move>,
  state: State,
  move: Move,
  random: Random,
): void {
  const { definition } = rules;
  const hash = hashValue(state);
  const seat = rules.player(state);
  const copy = rules.copy(state);
  if (hashValue(copy) !== hash) throw new RulesError("copy", "gave a state that differs from the old one.");
  if (definition.undo) {
    const next = rules.call("play", () => definition.play(copy, move, random));
    rules.call("undo", () => definition.undo?.(next, move));
    if (hashValue(next) !== hash)
      throw new RulesError("undo", `did not take back all of the move ${show(move)}.`);
  }
  const key = rules.call("hash", () => definition.hash?.(state) ?? 0);
  if (!Number.isSafeInteger(key))
    throw new RulesError("hash", `returned ${show(key)}, which is no safe integer.`);
  const rating = rules.call("evaluate", () => definition.evaluate?.(state) ?? 0);
  const ratings = typeof rating === "object" ? Array.from(rating) : new Array(rules.seats).fill(rating);
  if (
    ratings.length !== rules.seats ||
    ratings.some((each) => typeof each !== "number" || Number.isNaN(each))
  )
    throw new RulesError("evaluate", `returned ${show(rating)}. Give a number, or one for each seat.`);
  rules.scores(state);
  if (definition.playout) {
    const quick = rules.call("playout", () => definition.playout?.(state, random));
    if (rules.find(state, quick) === undefined)
      throw new RulesError("playout", `returned ${show(quick)}, which is not one of moves().`);
  }
  if (definition.hidden) {
    const seen = rules.observe(state, seat);
    if (hashValue(state) !== hash)
      throw new RulesError("hidden.observe", "changed the state. Return a new one.");
    if (hashValue(rules.observe(rules.sample(seen, seat, random), seat)) !== hashValue(seen))
      throw new RulesError("hidden.sample", `gave a state that does not fit what seat ${seat} sees.`);
  }
}

/** Throws a RulesError. A game that `isCutShort` needs no end. */
export function auditRules<State, Move>(rules: CheckedRules<State, Move>, isCutShort = false): void {
  const random = new Random(1);
  const game = new AuditedPlaythrough(rules, 1);
  while (game.winner === undefined && game.ply < AUDITED_MOVES) {
    const changer = blameChange(rules, game.state);
    if (changer) throw changer;
    const { state } = game;
    const move = random.pick(rules.moves(state));
    game.play(move);
    auditOptional(rules, state, move, random);
  }
  if (isCutShort) return;
  let state = rules.copy(game.state);
  for (let ply = 0; rules.winner(state) === undefined; ply++) {
    if (ply === MAX_MOVES) throw endlessGame(`it still goes on after ${MAX_MOVES} random moves`);
    const move = random.pick(rules.moves(state));
    state = rules.call("play", () => rules.definition.play(state, move, random));
  }
}
