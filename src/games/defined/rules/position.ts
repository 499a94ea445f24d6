/** A saved position of a user's game. */
import { parse, stringify } from "devalue";
import { InputError } from "../../../game.ts";

/** The name under which all such games are stored. */
export const DEFINED_GAME = "saiblo";
const POSITION_VERSION = 1;

export interface Position<State = unknown> {
  readonly state: State;
  readonly round: number;
}

/** A state as JSON, which by itself has no typed arrays, maps or sets. */
export const encodeState = (state: unknown): string => stringify(structuredClone(state));
export const decodeState = <State>(text: string): State => parse(text);

export const formatPosition = ({ state, round }: Position): string =>
  `{"game":"${DEFINED_GAME}","version":${POSITION_VERSION},"round":${round},"state":${encodeState(state)}}\n`;

/** Throws an InputError that names `source`. */
export function parsePosition<State>(text: string, source: string): Position<State> {
  const fault = (cause: string): InputError =>
    new InputError(`${source} is not a position of this game: ${cause}. Save one from the viewer.`);
  let json: Partial<Record<string, unknown>>;
  let state: State;
  try {
    json = { ...JSON.parse(text) };
  } catch {
    throw fault("it is cut off or is not JSON");
  }
  const { game, version, round } = json;
  if (game !== DEFINED_GAME) throw fault(`it is of ${JSON.stringify(game) ?? "no game"}`);
  if (typeof version === "number" && version > POSITION_VERSION)
    throw new InputError(`${source} was written by a newer kit (version ${version}). Upgrade this one.`);
  if (version !== POSITION_VERSION || !Number.isSafeInteger(round) || (round as number) < 0)
    throw fault("it needs a version, and a round from 0");
  try {
    state = decodeState(JSON.stringify(json.state));
  } catch {
    throw fault("its state is damaged");
  }
  return { state, round: round as number };
}
