/** The view that a user's definition implies. */
import { view as messagesView } from "../../saiblo/view/index.ts";
import { cutOffNotice, type GameView, type Notice, type Recording } from "../../view/game-view.ts";
import { fill, LabelledError, type Text, textIn, textOfError } from "../../view/language.ts";
import { isWireLog } from "../../wire-log/wire-log.ts";
import { readHistory } from "../protocol/recorded-game.ts";
import { openPosition } from "../review/index.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import type { History } from "../rules/history.ts";
import { DEFINED_GAME } from "../rules/position.ts";
import { isReplay } from "../rules/replay.ts";
import { wordingOf } from "./moves.ts";
import { recordingOf } from "./recording.ts";
import { PHRASES, WORDS } from "./words.ts";

/** Throws an InputError if not even the start can be shown. */
export function historyOf(rules: CheckedRules, bytes: Uint8Array): History {
  const history = readHistory(rules, bytes, "it");
  if (history.states.length === 0) throw new LabelledError(WORDS.startDiffers);
  const { turns } = history;
  if (turns.some(({ round }) => round !== turns[0].round)) return history;
  // A logic that never counts up, or a log that was cut off, leaves us to count the turns.
  let round = turns[0]?.round;
  const counted = turns.map((turn, at) => {
    if (at > 0 && turn.from === turn.chosenAt) round++;
    return { ...turn, round };
  });
  return { ...history, turns: counted };
}

function noticesOf({ rulesDifferAt: round, result, moves, turns }: History, isUnderLogic: boolean): Notice[] {
  const step = moves.length;
  if (round !== undefined)
    return [{ step, text: fill(WORDS[isUnderLogic ? "logicDiffers" : "rulesDiffer"], { round }) }];
  return result ? [] : [cutOffNotice(step, turns.at(-1)?.round ?? 0)];
}

export function withNotices(rules: CheckedRules, history: History, bytes: Uint8Array): Recording {
  return { ...recordingOf(rules, history), notices: noticesOf(history, !isReplay(bytes)) };
}

function onlyMessages(bytes: Uint8Array, why: Text): Recording {
  const recording = messagesView.open(bytes, {});
  return { ...recording, notices: [{ text: fill(WORDS.onlyMessages, { why }) }, ...recording.notices] };
}

export function viewOf(rules: CheckedRules): GameView {
  const { title = WORDS.title, protocol } = rules.definition;
  return {
    name: DEFINED_GAME,
    title: { en: textIn(title, "en"), zh: textIn(title, "zh") },
    phrases: PHRASES,
    isReplay: (bytes) => isReplay(bytes) || (protocol !== undefined && isWireLog(bytes)),
    openPosition: (text, seat) => openPosition(wordingOf(rules), text, seat),
    open(bytes) {
      try {
        return withNotices(rules, historyOf(rules, bytes), bytes);
      } catch (error) {
        if (isReplay(bytes)) throw error;
        const why = textOfError(error);
        return onlyMessages(bytes, why === WORDS.startDiffers ? "" : why);
      }
    },
  };
}
