/**
 * All that the network sees. A feature marks the cases that hold, and `npm run train` learns what each is worth.
 * `sizes` says how many values each marked number can have. See docs/training.md.
 */
import {
  BARRACK_CELLS,
  type Camp,
  type Cell,
  CREATURE_NAMES,
  campOfSlot,
  DECK_SIZE,
  distance,
  type Features,
  firstSlot,
  GROUND,
  IN_USE,
  KIND_COUNT,
  leader,
  MIRACLE_CELLS,
  otherCamp,
  type Piece,
  PRIEST,
  ROUND_LIMIT,
  type State,
  stepsTo,
  xOf,
  yOf,
} from "miracle-kit";

const TYPES = CREATURE_NAMES.length;
/** x and y run from -8 to 8. */
const RADIUS = 8;
/** A miracle or a barrack matters to a unit that is fewer steps away than this. */
const NEAR = 7;
const TO_BARRACK = BARRACK_CELLS.map((cell) => stepsTo([cell], GROUND));
const NEAREST_BARRACK = TO_BARRACK[0].map((_, cell) => {
  const steps = TO_BARRACK.map((table) => table[cell]);
  return steps.indexOf(Math.min(...steps));
});

// Dividing a number puts near values into one case. A root does so more for large values than for small ones.
export const features: Features = {
  camp: {
    miracleHp: { sizes: [16], see: (out, state, camp) => out.mark(state.miracleHp(camp) / 2) },
    clock: { sizes: [ROUND_LIMIT / 4, 2], see: (out, state, camp) => out.mark(state.round / 4, camp) },
    // For the camp that is ahead on points: the rounds left, and its lead in hp.
    lead: {
      sizes: [8, 6],
      see(out, state, camp) {
        const hpLead = Math.max(0, state.miracleHp(camp) - state.miracleHp(otherCamp(camp)));
        if (leader(state) === camp) out.mark(Math.sqrt(ROUND_LIMIT - state.round) - 1, Math.sqrt(2 * hpLead));
      },
    },
    // `barrack ^ camp` numbers them as the camp sees them.
    barracks: {
      sizes: [BARRACK_CELLS.length],
      see(out, state, camp) {
        for (let barrack = 0; barrack < BARRACK_CELLS.length; barrack++)
          if (state.holder(barrack) === camp) out.mark(barrack ^ camp);
      },
    },
    artifact: {
      sizes: [4, 3, 7],
      see: (out, state, camp) =>
        out.mark(state.artifact(camp), state.artifactState(camp), state.artifactCoolDown(camp)),
    },
    freeSlots: {
      sizes: [TYPES, 5],
      see(out, state, camp) {
        for (let slot = firstSlot(camp); slot < firstSlot(camp) + DECK_SIZE; slot++)
          out.mark(state.slotType(slot), Math.max(0, state.freeCount(slot)));
      },
    },
    coolingSlots: {
      sizes: [TYPES, 6],
      see(out, state, camp) {
        for (let index = 0; index < state.coolingCount; index++) {
          const slot = state.coolingSlot(index);
          if (campOfSlot(slot) === camp)
            out.mark(state.slotType(slot), Math.max(0, state.coolingTurns(index)));
        }
      },
    },
    // What would be left of the mover's miracle if all who have it in range hit it now. Case 0 is nothing.
    hpAfterSiege: {
      sizes: [12],
      see(out, state, camp) {
        const damage = camp === state.mover ? siegeDamage(state, otherCamp(camp)) : 0;
        if (damage > 0) out.mark(Math.max(0, state.miracleHp(camp) - damage + 1) / 2);
      },
    },
  },

  // Each unit sees these, since they change what it should do.
  context: {
    artifacts: {
      sizes: [2, 4, 4],
      see(out, state, camp) {
        out.mark(0, state.artifact(camp), turnsToArtifact(state, camp));
        out.mark(1, state.artifact(otherCamp(camp)), turnsToArtifact(state, otherCamp(camp)));
      },
    },
    decks: {
      sizes: [2, 2 ** TYPES],
      see(out, state, camp) {
        out.mark(0, creaturesOf(state, camp));
        out.mark(1, creaturesOf(state, otherCamp(camp)));
      },
    },
    miracles: {
      sizes: [6, 6],
      see: (out, state, camp) => out.mark(state.miracleHp(camp) / 5, state.miracleHp(otherCamp(camp)) / 5),
    },
    phase: {
      sizes: [ROUND_LIMIT / 10, 2],
      see: (out, state, camp) => out.mark(state.round / 10, Number(leader(state) === camp)),
    },
  },

  unit: {
    kind: { sizes: [KIND_COUNT], see: (out, unit) => out.mark(unit.kind) },
    hp: { sizes: [TYPES, 13], see: (out, unit) => out.mark(unit.type, unit.hp) },
    // As amounts, the stats carry over to the cards of an edited Data.json.
    stats: {
      sizes: [2],
      see(out, unit) {
        out.add(unit.hp / 4, 0);
        out.add(unit.atk / 4, 1);
      },
    },
    shield: {
      sizes: [TYPES, 2],
      see(out, unit) {
        if (unit.wearsShield || unit.hasHolyShield) out.mark(unit.type, Number(unit.hasHolyShield));
      },
    },
    holyLight: { sizes: [5], see: (out, unit) => out.add(Number(unit.lightTurns > 0), unit.lightTurns) },
  },

  place: {
    cell: {
      sizes: [2, 2 * RADIUS + 1, 2 * RADIUS + 1],
      see: (out, unit, cell) =>
        out.mark(unit.cards.flying[unit.kind], xOf(cell) + RADIUS, yOf(cell) + RADIUS),
    },
    stepsToSiege: { sizes: [TYPES, 18], see: (out, unit, cell) => out.mark(unit.type, unit.toSiege[cell]) },
    progress: { sizes: [], see: (out, unit, cell) => out.add(1 - unit.toSiege[cell] / RADIUS) },
    turnsToSiege: { sizes: [6], see: (out, unit, cell) => out.add(unit.atk / 4, turnsToSiege(unit, cell)) },
    nearBarrack: {
      sizes: [BARRACK_CELLS.length, 3, NEAR],
      see(out, unit, cell) {
        const barrack = NEAREST_BARRACK[cell];
        const steps = TO_BARRACK[barrack][cell];
        if (steps < NEAR && !unit.cards.flying[unit.kind]) out.mark(barrack, unit.barracks[barrack], steps);
      },
    },
    nearHome: {
      sizes: [TYPES, NEAR],
      see(out, unit, cell) {
        const away = distance(cell, MIRACLE_CELLS[0]);
        if (away < NEAR) out.mark(unit.type, away);
      },
    },
  },

  friend: {
    // A Priest whose aura reaches the unit counts as one more type.
    near: {
      within: 3,
      sizes: [TYPES, TYPES + 1, 4],
      see(out, unit, friend, away) {
        if (friend.type === PRIEST && away <= friend.cards.auraRange[friend.kind])
          out.mark(unit.type, TYPES, away);
        else out.add(mightOf(friend), unit.type, friend.type, away);
      },
    },
  },

  enemy: {
    near: {
      within: 6,
      sizes: [TYPES, TYPES, 7],
      see: (out, unit, enemy, away) => out.add(mightOf(enemy), unit.type, enemy.type, away),
    },
    // The same for all types together, so that a rare type learns from the others.
    nearAny: {
      within: 6,
      sizes: [TYPES, 7],
      see: (out, _, enemy, away) => out.add(mightOf(enemy), enemy.type, away),
    },
    // The hit that it could take and the one that it could deal: none, by thirds of the hp, or a kill.
    blows: {
      within: 6,
      sizes: [5, 5],
      see(out, unit, enemy, away) {
        const taken = harm(enemy, unit, away);
        const dealt = harm(unit, enemy, away);
        if (taken + dealt > 0) out.mark(taken && 1 + 3 * taken, dealt && 1 + 3 * dealt);
      },
    },
    // The same as amounts, which add up when several enemies have it in range.
    losses: {
      within: 6,
      sizes: [3],
      see(out, unit, enemy, away) {
        out.add(harm(enemy, unit, away), 0);
        out.add(harm(enemy, unit, away) * mightOf(unit), 1);
        out.add(harm(unit, enemy, away) * mightOf(enemy), 2);
      },
    },
  },
};

/** About 1 for a strong unit. */
const mightOf = (unit: Piece): number => (unit.atk + unit.hp) / 10;

const turnsToSiege = (unit: Piece, cell: Cell): number =>
  Math.ceil(unit.toSiege[cell] / Math.max(1, unit.cards.maxMove[unit.kind]));

/** The share of the target's hp that one hit would take. Breaking a holy shield counts a fifth of that. */
function harm(attacker: Piece, target: Piece, away: number): number {
  if (attacker.atk <= 0 || !attacker.cards.canHit(attacker.kind, target.kind, away)) return 0;
  return Math.min(1, attacker.atk / target.hp) / (target.hasHolyShield ? 5 : 1);
}

/** About how many turns the camp must still play without its artifact. Its mana grows in every second turn. */
function turnsToArtifact(state: State, camp: Camp): number {
  if (state.artifactState(camp) === IN_USE) return Infinity;
  const lack = state.cards.artifactCost[state.artifact(camp)] - state.maxMana(camp);
  return Math.max(0, state.artifactCoolDown(camp) - 1, 2 * lack - 1);
}

/** A number for each set of creatures. */
function creaturesOf(state: State, camp: Camp): number {
  let set = 0;
  for (let slot = firstSlot(camp); slot < firstSlot(camp) + DECK_SIZE; slot++)
    set |= 1 << state.slotType(slot);
  return set;
}

function siegeDamage(state: State, camp: Camp): number {
  let damage = 0;
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    const away = distance(state.cell(unit), MIRACLE_CELLS[otherCamp(camp)]);
    if (state.cards.inRange(state.kind(unit), away)) damage += state.atk(unit);
  }
  return damage;
}
