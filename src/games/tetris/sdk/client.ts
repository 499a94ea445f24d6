import { openChannel } from "../../../runtime/channel.ts";
import { runTurn } from "../../../runtime/turn.ts";
import { bestDrop, CONTROLLERS } from "../engine/controllers.ts";
import type { Step } from "../engine/path.ts";
import { decodeSituation } from "../engine/wire.ts";
import { type Play, withRound } from "./api.ts";

function answer(play: Play, prompt: string): Step[] {
  const situation = decodeSituation(prompt);
  let steps: Step[] = [];
  let isEnded = false;
  runTurn({
    round: situation.round,
    play() {
      const returned: unknown = withRound(situation, steps, () => play(situation));
      // To return without a step is a move, and one that loses by the rules.
      isEnded = steps.length > 0 || !(returned instanceof Promise);
      return returned;
    },
    isEnded: () => isEnded,
    end() {
      // Read afresh, since play() may have changed its matrix before it failed.
      const { own, piece } = decodeSituation(prompt);
      steps = [bestDrop(own.matrix, piece, CONTROLLERS.dellacherie)];
    },
  });
  return steps;
}

/** Plays until the judger ends the game. If `play` throws, the error is logged and a safe drop is made. */
export function runBot(play: Play): never {
  const channel = openChannel();
  for (;;) channel.send(JSON.stringify(answer(play, channel.receive())));
}
