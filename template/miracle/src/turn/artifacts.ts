import {
  type Action,
  AimMap,
  CAN_ATTACK,
  type Camp,
  HOLY_LIGHT,
  INFERNO_FLAME,
  listAttacks,
  listUses,
  otherCamp,
  SALAMANDER_SHIELD,
  type State,
  targetOf,
  type UnitRef,
  useAction,
  WEARS_ANY_SHIELD,
} from "miracle-kit";
import { parameters } from "../parameters.ts";
import { type Chooser, options, ratings } from "./chooser.ts";

/** How many of the most promising cells for InfernoFlame are really tried. */
const FLAME_TRIES = 5;
/** HolyLight and WindBlessing are tried only where they give this many points. A unit in range is one point. */
const LEAST_POINTS = 3;

const aims = new AimMap();
const armyOf = (state: State, camp: Camp): UnitRef[] =>
  state.units().filter((unit) => state.camp(unit) === camp);

/** The best use of the mover's artifact, if there is any worth trying. */
export function aimArtifact(state: State, chooser: Chooser): Action | undefined {
  const artifact = state.artifact(state.mover);
  if (artifact === INFERNO_FLAME) return aimFlame(state, chooser);
  if (artifact !== SALAMANDER_SHIELD) return aimBlessing(state, chooser);
  const wearers = armyOf(state, state.mover).filter((unit) => !state.has(unit, WEARS_ANY_SHIELD));
  return chooser.bestAction(state, wearers.map(useAction)).action;
}

function aimFlame(state: State, chooser: Chooser): Action | undefined {
  const { damage, affect_range } = state.cards.data.Artifacts.InfernoFlame;
  const count = listUses(state, options);
  if (count === 0) return undefined;
  aims.clear();
  for (const unit of armyOf(state, otherCamp(state.mover)))
    aims.add(
      state.cell(unit),
      affect_range,
      state.hp(unit) <= damage ? parameters.flameKill : parameters.flameHit,
    );
  chooser.network.rateCells(state, options, count, ratings);
  for (let index = 0; index < count; index++) ratings[index] += aims.gain(targetOf(options[index]));
  const promising = Array.from({ length: FLAME_TRIES }, () => {
    const index = chooser.bestIndex(count);
    ratings[index] = -Infinity;
    return options[index];
  });
  return chooser.bestAction(state, promising).action;
}

/** HolyLight or WindBlessing. Their gain comes with the attacks after them, so points stand in for the network. */
function aimBlessing(state: State, chooser: Chooser): Action | undefined {
  const artifact = state.artifact(state.mover);
  const fresh = state.clone();
  aims.clear();
  for (const unit of armyOf(state, state.mover)) {
    fresh.grant(unit, CAN_ATTACK);
    const hasTarget = listAttacks(fresh, unit, options) > 0;
    const hurt = state.maxHp(unit) - state.hp(unit);
    const lightPoints = 1 + hurt / 2 + (hasTarget ? state.cards.data.Artifacts.HolyLight.atk_up : 0);
    const windPoints = state.has(unit, CAN_ATTACK) ? 0 : 1 + (hasTarget ? state.atk(unit) : 0);
    const points = artifact === HOLY_LIGHT ? lightPoints : windPoints;
    aims.add(state.cell(unit), state.cards.artifactRange[artifact], points + chooser.luck(points));
  }
  return aims.bestGain >= LEAST_POINTS ? useAction(aims.bestCell) : undefined;
}
