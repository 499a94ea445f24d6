import * as v from "valibot";
import stockFile from "../../../../Data.json" with { type: "json" };
import { InputError } from "../../../game.ts";
import { checkEditedJson, listOf, parseEditedJson, whole } from "./edited-json.ts";
import { ARTIFACT_NAMES, ARTIFACT_STATES, CREATURE_NAMES, TARGET_TYPES } from "./names.ts";

/** The most units that the engine's state has room for, both camps together. */
export const MAX_UNITS = 64;

const group = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, "must be an object");
const fixed = <Value extends string | number>(value: Value) =>
  v.literal(value, `must be ${JSON.stringify(value)}, which the game's rules fix`);
const codes = (names: readonly string[]) =>
  group(Object.fromEntries(names.map((name, code) => [name, fixed(code)])));

// Built on demand, so that importing the stock cards costs a bot nothing.
function schema() {
  const stat = whole(0, 999);
  const range = whole(0, 32);
  const flag = v.boolean("must be true or false");
  const ascending = v.check(([low, high]: number[]) => low <= high, "must give the smaller number first");
  const creature = (levels: number) => ({
    cost: listOf(levels, stat),
    atk: listOf(levels, stat),
    hp: listOf(levels, whole(1, 999)),
    atk_range: listOf(levels, v.pipe(listOf(2, range), ascending)),
    max_move: listOf(levels, range),
    cool_down: listOf(levels, whole(1, 999)),
    duplicate: listOf(levels, whole(0, MAX_UNITS)),
    flying: flag,
    atk_flying: flag,
    agility: flag,
    holy_shield: flag,
  });
  const artifact = { cost: stat, cool_down: stat };
  const areaArtifact = { ...artifact, target_type: fixed("Pos"), affect_range: whole(0, 7) };
  return v.object(
    {
      CreatureCapacityLevelUpTurn: v.pipe(
        listOf(2, whole(1, 999)),
        v.check(([first, second]) => first < second, "must be two different turns, the earlier first"),
      ),
      UnitData: group({
        Archer: group(creature(3)),
        Swordsman: group(creature(3)),
        BlackBat: group(creature(3)),
        Priest: group({
          ...creature(3),
          heal: listOf(3, stat),
          heal_range: listOf(3, range),
          atk_up: listOf(3, stat),
          atk_up_range: listOf(3, range),
        }),
        VolcanoDragon: group({
          ...creature(3),
          splash_damage: listOf(3, stat),
          self_range: range,
          target_range: range,
        }),
        Inferno: group({ ...creature(1), flying: v.literal(false, "must be false") }),
        FrostDragon: group(creature(3)),
      }),
      Artifacts: group({
        HolyLight: group({ ...areaArtifact, atk_up: stat, effect_rounds: whole(1, 15) }),
        SalamanderShield: group({ ...artifact, target_type: fixed("Unit"), hp_up: stat }),
        InfernoFlame: group({ ...areaArtifact, damage: stat, summon: fixed("Inferno") }),
        WindBlessing: group(areaArtifact),
      }),
      UnitNameParsed: codes(CREATURE_NAMES),
      ArtifactNameParsed: codes(ARTIFACT_NAMES),
      ArtifactStateParsed: codes(ARTIFACT_STATES),
      ArtifactTargetParsed: codes(TARGET_TYPES),
    },
    "must be an object",
  );
}

/** The content of Data.json. */
export type CardData = v.InferOutput<ReturnType<typeof schema>>;

export const STOCK_CARD_DATA = stockFile as CardData;

/** The most units that can stand on the board: each camp's three largest slot counts, and its Inferno. */
export function mostUnits({ UnitData: { Inferno, ...creatures } }: CardData): number {
  const counts = Object.values(creatures).map(({ duplicate }) => Math.max(...duplicate));
  const [first, second, third] = counts.sort((a, b) => b - a);
  return 2 * (first + second + third + 1);
}

/** Reads a Data.json. `source` names it in errors. */
export function parseCardData(text: string, source = "Data.json"): CardData {
  const data = checkEditedJson(schema(), parseEditedJson(text, source), source);
  if (mostUnits(data) > MAX_UNITS) {
    const limit = MAX_UNITS / 2 - 1;
    throw new InputError(
      `${source}: UnitData's three largest duplicate numbers must add up to ${limit} at most`,
    );
  }
  // The players' copy prices the Inferno, but the game never charges for one.
  data.UnitData.Inferno.cost = [0];
  return data;
}

/** The keys, such as `UnitData.Archer.hp`, whose stats differ from those of `reference`. */
export function changedKeys(data: CardData, reference: CardData = STOCK_CARD_DATA): string[] {
  const compare = (ours: unknown, stock: unknown, path: string[]): string[] => {
    if (typeof ours !== "object" || Array.isArray(ours)) {
      return JSON.stringify(ours) === JSON.stringify(stock) ? [] : [path.join(".")];
    }
    return Object.entries(ours as object).flatMap(([key, value]) =>
      compare(value, (stock as Record<string, unknown>)[key], [...path, key]),
    );
  };
  return compare(data, reference, []);
}
