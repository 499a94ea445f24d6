// An opponent for the example game. It plays any legal move.
import { runBot } from "miracle-kit/saiblo";

runBot((game) => {
  const [seat] = game.readNumbers();
  for (;;) {
    const [player, ...pits] = game.readNumbers();
    const moves = [0, 1, 2, 3, 4, 5].map((pit) => 7 * seat + pit).filter((pit) => pits[pit] > 0);
    if (player === seat) game.send(String(game.random.pick(moves)));
    else game.readLine();
  }
});
