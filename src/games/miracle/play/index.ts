import type { Plan } from "../../view/game-view.ts";
import type { GameSoFar, PlayView } from "../../view/play-view.ts";
import { parseDeck } from "../cards/deck.ts";
import { END_ROUND, initText, type Operation, operationText } from "../protocol/operation.ts";
import { type History, stepAfter } from "../replay/history.ts";
import { parsePosition } from "../replay/position.ts";
import { historyOf, recordingOf, view } from "../view/index.ts";
import { DeckChooser } from "./deck-chooser.ts";
import { useParts } from "./parts.ts";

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
    finishTurn(operations) {
      const turn = [...operations, END_ROUND] as Operation[];
      return {
        game: after(turn),
        messages: turn.map((operation) => operationText(state.mover, state.round, operation)),
      };
    },
    useParts: (scene, person) => useParts(steps, scene, person),
  };
}

export const playView: PlayView = {
  view,
  defaultDeck: "HolyLight:Archer/Swordsman/VolcanoDragon",
  DeckChooser,
  greeting(seat, deck) {
    const { artifact, creatures } = parseDeck(deck);
    return initText(seat, [artifact], creatures);
  },
  openReplay: (replay, setup) => gameOf(historyOf(replay, setup)),
  openPosition: (text) => gameOf({ steps: [{ state: parsePosition(text), strays: [], rows: [] }] }),
};
