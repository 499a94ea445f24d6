import { createInterface } from "node:readline";
import { type GameRules, isDecided, Random, search } from "miracle-kit/search";

const THINK_MS = 500;

export interface Display<State, Move> {
  readonly help: string;
  showState(state: State): string;
  /** Also what a person types to make the move. */
  showMove(move: Move): string;
}

/** Plays one game against the search. The person is player 0. */
export async function playInTerminal<State, Move>(
  rules: GameRules<State, Move>,
  display: Display<State, Move>,
  start: State,
): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: "Your move: " });
  const answers = terminal[Symbol.asyncIterator]();

  /** Undefined at the end of input. */
  async function askPerson(state: State): Promise<Move | undefined> {
    const moves = new Map([...rules.moves(state, 1, 0)].map((move) => [display.showMove(move), move]));
    console.log(`\n${display.showState(state)}`);
    for (;;) {
      terminal.prompt();
      const { done, value } = await answers.next();
      if (done) return undefined;
      const move = moves.get(value.trim().toLowerCase());
      if (move !== undefined) return move;
      console.log(`Type one of: ${[...moves.keys()].sort().join(" ")}`);
    }
  }

  function askComputer(state: State): Move | undefined {
    const { move, line, score, depth } = search(rules, state, { deadline: performance.now() + THINK_MS });
    const outlook = isDecided(score) ? `I can ${score > 0 ? "win" : "be beaten"}` : `score ${score}`;
    console.log(`I play ${display.showMove(line[0])} (depth ${depth}, ${outlook}).`);
    return move;
  }

  console.log(display.help);
  const random = new Random(Date.now());
  let state = start;
  while (rules.winner(state) === undefined) {
    const move = rules.player(state) === 0 ? await askPerson(state) : askComputer(state);
    if (move === undefined) return;
    state = rules.play(state, move, random);
  }
  terminal.close();
  const winner = rules.winner(state);
  console.log(
    `\n${display.showState(state)}\n${winner === "draw" ? "A draw." : winner === 0 ? "You win." : "I win."}`,
  );
}
