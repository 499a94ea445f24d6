import {
  type Action,
  type Cell,
  DECK_SIZE,
  firstSlot,
  type Kind,
  kindOf,
  type Layer,
  listSummonCells,
  type State,
  summonAction,
  type Turn,
  targetOf,
} from "miracle-kit";
import { type Chooser, options, ratings } from "./chooser.ts";

/** A kind that could be summoned, and what that alone would gain. */
interface Offer {
  readonly kind: Kind;
  readonly cell: Cell;
  readonly slot: number;
  readonly gain: number;
}

/** Spends the mana, which does not keep. Slots are few too, so a weak unit is not always worth having. */
export function summon(turn: Turn, chooser: Chooser): void {
  const { state } = turn;
  if (turn.isOver) return;
  const offers = listOffers(state, chooser).sort((a, b) => b.gain - a.gain);
  for (const [index, { kind, cell }] of bestSet(state, offers, state.mana(state.mover), []).entries()) {
    // Each new unit changes which cells are good for the next.
    const action = index === 0 ? summonAction(kind, cell) : bestSummon(state, kind, chooser);
    if (action !== undefined) turn.play(action);
  }
}

function bestSummon(state: State, kind: Kind, chooser: Chooser): Action | undefined {
  const count = listSummonCells(state, state.mover, state.cards.flying[kind] as Layer, options);
  if (count === 0 || !state.hasRoom(state.mover)) return undefined;
  for (let index = 0; index < count; index++) options[index] = summonAction(kind, options[index]);
  chooser.network.rateCells(state, options, count, ratings);
  return options[chooser.bestIndex(count)];
}

function listOffers(state: State, chooser: Chooser): Offer[] {
  const { cards, mover: camp } = state;
  const offers: Offer[] = [];
  let now: number | undefined;
  for (let slot = firstSlot(camp); slot < firstSlot(camp) + DECK_SIZE; slot++) {
    const kinds = [3, 2, 1]
      .map((level) => kindOf(state.slotType(slot), level))
      .filter((kind) => cards.hp[kind] > 0 && cards.cost[kind] <= state.mana(camp));
    if (kinds.length === 0 || state.freeCount(slot) <= 0) continue;
    now ??= chooser.network.rate(state);
    // The levels of one creature like much the same cells.
    const best = bestSummon(state, kinds[0], chooser);
    if (best === undefined) continue;
    for (const kind of kinds) {
      const cell = targetOf(best);
      const gain = chooser.network.rateAfter(state, summonAction(kind, cell)) - now + 2 * chooser.noise();
      if (gain > 0) offers.push({ kind, cell, slot, gain });
    }
  }
  return offers;
}

const gainOf = (chosen: readonly Offer[]): number => chosen.reduce((sum, { gain }) => sum + gain, 0);

/** Adds to a set the offers that gain most together, within the mana and the free slots. */
function bestSet(state: State, offers: readonly Offer[], mana: number, chosen: Offer[]): Offer[] {
  let best = chosen;
  for (const [index, offer] of offers.entries()) {
    const rest = mana - state.cards.cost[offer.kind];
    if (rest < 0 || chosen.filter(({ slot }) => slot === offer.slot).length >= state.freeCount(offer.slot))
      continue;
    const fuller = bestSet(state, offers.slice(index), rest, [...chosen, offer]);
    if (gainOf(fuller) > gainOf(best)) best = fuller;
  }
  return best;
}
