import type { Plan } from "../../view/game-view.ts";
import type { GameSoFar, PlayView } from "../../view/play-view.ts";
import { parseDeck } from "../cards/deck.ts";
import type { Camp } from "../cards/names.ts";
import { END_ROUND, initText, type Operation, operationText } from "../protocol/operation.ts";
import { type History, stepAfter } from "../replay/history.ts";
import { parsePosition } from "../replay/position.ts";
import { historyOf, recordingOf, view } from "../view/index.ts";
import { DeckChooser } from "./deck-chooser.ts";
import { useParts } from "./parts.ts";
import { HELP } from "./words.ts";

function gameOf(history: History): GameSoFar {
  const { steps } = history;
  const { state } = steps[steps.length - 1];
  const after = (operations: Plan): GameSoFar => {
    const longer = [...steps];
    for (const operation of operations) {
      const step = stepAfter(longer[longer.length - 1], Object(operation));
      if (!step) break;
      longer.push(step);
    }
    return gameOf({ ...history, steps: longer });
  };
  return {
    recording: recordingOf(history),
    moverAt: (step) => steps[step].state.mover,
    after,
    messagesFor: (operations) =>
      operations.map((operation) => operationText(state.mover, state.round, operation as Operation)),
    endOfTurn: END_ROUND,
    useParts: (scene, person) => useParts(steps, scene, person),
  };
}

export const playView: PlayView = {
  view,
  seatCount: 2,
  help: HELP,
  pregame: {
    defaultChoice: "HolyLight:Archer/Swordsman/VolcanoDragon",
    Chooser: DeckChooser,
    greeting(seat, deck) {
      const { artifact, creatures } = parseDeck(deck);
      return initText(seat as Camp, [artifact], creatures);
    },
  },
  openReplay: (replay, setup) => gameOf(historyOf(replay, setup)),
  openPosition: (text) => gameOf({ steps: [{ state: parsePosition(text), strays: [], rows: [] }] }),
};
