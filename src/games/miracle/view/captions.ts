import { nameOf } from "../cards/cards.ts";
import { ARTIFACT_NAMES } from "../cards/names.ts";
import { isMiracle } from "../engine/action.ts";
import type { Pos } from "../engine/board.ts";
import { isOver } from "../engine/outcome.ts";
import { NO_UNIT, type State } from "../engine/state.ts";
import type { Operation } from "../protocol/operation.ts";
import type { Step } from "../replay/history.ts";
import { EVENT } from "../replay/replay-rows.ts";
import type { Words } from "./words.ts";

export const posText = (pos: Pos): string => `[${pos.join(",")}]`;

export function unitText(state: State, id: number, words: Words): string {
  if (isMiracle(id)) return words.miracle;
  const unit = state.findUnit(id);
  return unit === NO_UNIT ? `#${id}` : `${words.cards[nameOf(state.kind(unit))]} #${id}`;
}

/** `state` is the one that the operation is made in. */
export function operationText(state: State, operation: Operation, words: Words): string {
  const { operation_type: type, operation_parameters: given } = operation;
  const unit = (id: number): string => unitText(state, id, words);
  switch (type) {
    case "summon":
      return words.summon(`${words.cards[given.type]} ${words.level(given.level)}`, posText(given.position));
    case "move":
      return words.move(unit(given.mover), posText(given.position));
    case "attack":
      return words.attack(unit(given.attacker), unit(given.target));
    case "use": {
      const artifact = words.cards[ARTIFACT_NAMES[state.artifact(state.mover)]];
      return words.use(
        artifact,
        typeof given.target === "number" ? unit(given.target) : posText(given.target),
      );
    }
    default:
      return words.endTurn;
  }
}

function deadText(state: State, id: number, words: Words): string {
  const unit = state.findUnit(id);
  return unit === NO_UNIT ? `#${id}` : words.owned(state.camp(unit), unitText(state, id, words));
}

export function stepText(before: Step | undefined, step: Step, words: Words): string {
  const { state, operation, rows, dispute } = step;
  const flag = dispute === undefined ? "" : "⚠ ";
  if (!before) return words.turnStarts;
  if (!operation) return flag + words.outsideRules;
  const dead = rows
    .filter(({ event }) => event === EVENT.death)
    .map(({ args: [id] }) => deadText(before.state, id, words));
  const turnText = isOver(state) ? words.gameEnds : words.turnStarts;
  const what =
    operation.operation_type === "endround" ? turnText : operationText(before.state, operation, words);
  return flag + what + (dead.length > 0 ? words.dies(dead) : "");
}
