import { type Note, note } from "./notes.ts";
import { describeError, logError, logSize } from "./output.ts";

/** One turn of any game, as the runtime sees it. */
export interface GuardedTurn {
  readonly round: number;
  /** The name of the user's method in messages; "play" if absent. */
  readonly hook?: string;
  /** The user's code. */
  play(): unknown;
  isEnded(): boolean;
  /** Ends the turn in the most harmless way. */
  end(): void;
}

type Fault = Pick<Extract<Note, { kind: "rescue" }>, "cause" | "message">;

const RETURNED_PROMISE =
  "returned a promise, and nothing after its first await will run. Operations block: remove async and await.";

function faultOf(turn: GuardedTurn): Fault | undefined {
  const hook = `${turn.hook ?? "play"}()`;
  try {
    const result = turn.play();
    if (result instanceof Promise) {
      result.catch((error) => logError(describeError(error)));
      return { cause: "promise", message: `${hook} ${RETURNED_PROMISE}` };
    }
  } catch (error) {
    return { cause: "throw", message: `${hook} threw ${describeError(error)}` };
  }
  return turn.isEnded()
    ? undefined
    : { cause: "unended", message: `${hook} returned without ending its turn.` };
}

/** Plays a turn. A fault in the user's code is logged and costs the rest of the turn rather than the game. */
export function runTurn(turn: GuardedTurn): void {
  const { round } = turn;
  const logged = logSize();
  const fault = faultOf(turn);
  if (fault) {
    // Reported first: ending the last turn of a game gets the process killed.
    logError(`Round ${round}: ${fault.message}`);
    note({ kind: "rescue", round, ...fault });
  }
  if (logSize() > logged) note({ kind: "logged", round, bytes: logSize() });
  if (!turn.isEnded()) turn.end();
}
