import * as v from "valibot";
import { InputError } from "../../../game.ts";
import { MAX_UNITS } from "../cards/card-data.ts";
import { DECK_CREATURES, DECK_SIZE } from "../cards/deck.ts";
import { checkEditedJson, listOf, parseEditedJson, whole } from "../cards/edited-json.ts";
import { ARTIFACT_NAMES, ARTIFACT_STATES, CREATURE_NAMES } from "../cards/names.ts";
import { cellOf, isInMap } from "../engine/board.ts";
import { ROUND_LIMIT } from "../engine/outcome.ts";
import { FIRST_UNIT_ID } from "../engine/turn.ts";

export const POSITION_VERSION = 1;
/** Leaves room in the state's 16-bit fields for the rest of a game. */
const MAX_FIGURE = 20_000;
/** Likewise for the 13 bits that an aura entry has for an id. */
export const MAX_UNIT_ID = 4000;

// Built on demand, so that importing the kit costs a bot nothing.
function schema() {
  const list = <Item extends v.GenericSchema>(item: Item, most: number) =>
    v.optional(v.pipe(v.array(item), v.maxLength(most, `must be a list of ${most} at most`)), []);
  const flag = v.optional(v.boolean(), false);
  const camp = v.picklist([0, 1]);
  const id = whole(FIRST_UNIT_ID, MAX_UNIT_ID);
  const coordinate = whole(-(2 ** 31), 2 ** 31 - 1);
  const pos = v.strictTuple([coordinate, coordinate, coordinate]);
  const mapPos = v.pipe(
    pos,
    v.check((value) => isInMap(cellOf(value)), "must be a cell of the map"),
  );
  const player = v.strictObject({
    miracleHp: whole(-MAX_FIGURE, MAX_FIGURE),
    kills: whole(0, MAX_FIGURE),
    mana: whole(0, MAX_FIGURE),
    maxMana: whole(0, MAX_FIGURE),
    artifact: v.strictObject({
      name: v.picklist(ARTIFACT_NAMES),
      state: v.picklist(ARTIFACT_STATES),
      coolDown: whole(0, MAX_FIGURE),
      lastUsedPos: pos,
    }),
    slots: v.pipe(
      listOf(
        DECK_SIZE,
        v.strictObject({
          type: v.picklist(DECK_CREATURES),
          free: whole(-MAX_UNITS, MAX_UNITS),
          cooling: list(whole(1, 999), MAX_UNITS),
        }),
      ),
      v.check(
        (slots) => new Set(slots.map(({ type }) => type)).size === DECK_SIZE,
        "must not repeat a creature",
      ),
    ),
    newIds: v.pipe(
      list(id, MAX_FIGURE),
      v.check((ids) => ids.every((each, index) => each === ids[0] + index), "must count up by 1"),
    ),
  });
  const unit = v.strictObject({
    id,
    camp,
    type: v.picklist(CREATURE_NAMES),
    level: v.picklist([1, 2, 3]),
    pos: mapPos,
    hp: whole(1, MAX_FIGURE),
    // These two are given only where the card and the buffs do not account for them.
    atk: v.optional(whole(-MAX_FIGURE, MAX_FIGURE)),
    maxHp: v.optional(whole(1, MAX_FIGURE)),
    canMove: flag,
    canAttack: flag,
    holyShield: flag,
    /** The camps whose SalamanderShield it wears. */
    shields: list(camp, 2),
    /** How many more turn ends each HolyLight lasts. */
    holyLights: list(whole(1, 15), 15),
    /** Whom a Priest has buffed, oldest first. */
    aura: list(v.union([id, v.strictObject({ id, diedAt: mapPos })]), 1000),
  });
  const holder = v.picklist([-1, 0, 1]);
  return v.strictObject({
    game: v.literal("miracle"),
    version: v.literal(POSITION_VERSION),
    round: whole(0, ROUND_LIMIT),
    nextId: id,
    barracks: v.strictTuple([holder, holder, holder, holder]),
    players: v.strictTuple([player, player]),
    units: list(unit, MAX_UNITS),
    /** The content of Data.json, unless it is the stock one. */
    data: v.optional(v.unknown()),
  });
}

/** A position file that has the right shape. Whether its parts fit together is for `parsePosition` to say. */
export type PositionFile = v.InferOutput<ReturnType<typeof schema>>;
export type SavedPlayer = PositionFile["players"][number];
export type SavedUnit = PositionFile["units"][number];

export function readPositionFile(text: string, source: string): PositionFile {
  const json = parseEditedJson(text, source) as Partial<Record<string, unknown>> | null;
  if (json?.game !== "miracle" || json.round === undefined) {
    throw new InputError(`${source} is not a position of Miracle; save one from the viewer`);
  }
  if (typeof json.version === "number" && json.version > POSITION_VERSION) {
    throw new InputError(`${source} was saved by a newer kit (version ${json.version}); upgrade this one`);
  }
  return checkEditedJson(schema(), json, source);
}

/** JSON with a line for each unit and each part of a player, so that it reads and diffs well. */
export function layOut(value: unknown, indent = ""): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string): string =>
    `${open}\n${lines.map((line) => inner + line).join(",\n")}\n${indent}${close}`;
  const isFlat = (item: unknown): boolean =>
    typeof item !== "object" || (Array.isArray(item) ? item.every(isFlat) : "id" in (item as object));
  const hasParts = (item: object): boolean => !("id" in item) && !Object.values(item).every(isFlat);
  if (Array.isArray(value) && value.some((item) => typeof item === "object" && !Array.isArray(item))) {
    const items = value.map((item) => layOut(item, inner));
    return block("[", items, "]");
  }
  if (typeof value === "object" && value !== null && hasParts(value)) {
    const entries = Object.entries(value).map(([key, item]) => `"${key}": ${layOut(item, inner)}`);
    return block("{", entries, "}");
  }
  return JSON.stringify(value).replace(/[,:]/g, "$& ");
}
