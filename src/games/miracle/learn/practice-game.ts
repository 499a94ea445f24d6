/** Plays one game of training. */
import { CAMPS } from "../cards/names.ts";
import { END_TURN } from "../engine/action.ts";
import { applyLegal } from "../engine/apply.ts";
import { isOver } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import type { Planner } from "../network/plan-turns.ts";
import { findKill } from "../search/kill.ts";
import { playVariation } from "../search/mutate.ts";
import { Turn } from "../search/turn.ts";
import { randomStyle, type Style, type StyledNetwork } from "./style.ts";
import type { PlayedGame, PlayedTurn } from "./targets.ts";

/** The share of the time in which a side plays in a style, and about how many of its turns a style lasts. */
const STYLE_SHARE = 0.5;
const STYLE_TURNS = 12;
/** Most turns are near the best guess. Some are wild, so that it also learns what is bad. */
const USUAL_VARIETY = 0.15;
const WILD_SHARE = 0.04;
const REFILL_VARIETY = 0.5;
const SURPRISE_SHARE = 0.2;

export interface Player extends Planner {
  readonly network: StyledNetwork;
}

interface RatedTurn {
  readonly turn: Turn;
  readonly rating: number;
}

function finish({ network, maker }: Player, turn: Turn, variety: number, style?: Style): RatedTurn {
  network.style = style;
  if (!turn.isOver) maker.fillTurn(turn, variety);
  network.style = undefined;
  return { turn, rating: network.rateTurn(turn.state) };
}

const better = (a: RatedTurn, b?: RatedTurn): RatedTurn => (b && b.rating > a.rating ? b : a);

/** Finds the best of `tries` turns, which is what the network learns from. A style or luck may play another. */
function playTurn(player: Player, state: State, tries: number, style: Style | undefined): PlayedTurn {
  const { random } = player;
  const begin = (): Turn => new Turn(state.clone());
  const isWild = random.next() < WILD_SHARE;
  const odd =
    style || isWild ? finish(player, begin(), isWild ? 1 : USUAL_VARIETY * random.next(), style) : undefined;
  let best = better(finish(player, begin(), USUAL_VARIETY * random.next()), odd);
  for (let tried = 1; tried < tries; tried++) {
    const turn = begin();
    playVariation(turn, best.turn.actions, random, SURPRISE_SHARE);
    best = better(best, finish(player, turn, REFILL_VARIETY * random.next()));
  }
  const played = best.turn.isOver ? best : (odd ?? best);
  return { end: played.turn.state, bestRating: best.rating, isBest: played === best };
}

export function playPracticeGame(player: Player, start: State, tries: number): PlayedGame {
  const { random } = player;
  const nextStyle = (): Style | undefined => (random.next() < STYLE_SHARE ? randomStyle(random) : undefined);
  player.network.forgetTurns();
  const styles = CAMPS.map(nextStyle);
  const state = start.clone();
  const turns: PlayedTurn[] = [];
  while (!isOver(state)) {
    const kill = findKill(state);
    if (kill) return { turns, end: kill.state };
    if (random.next() < 1 / STYLE_TURNS) styles[state.mover] = nextStyle();
    const turn = playTurn(player, state, tries, styles[state.mover]);
    if (isOver(turn.end)) return { turns, end: turn.end };
    turns.push(turn);
    applyLegal(state.copyFrom(turn.end), END_TURN);
  }
  return { turns, end: state };
}
