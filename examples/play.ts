import { Argument, Command } from "commander";
import { boardAfter, connectFour, connectFourDisplay } from "./connect-four.ts";
import { nim, nimDisplay } from "./nim.ts";
import { playInTerminal } from "./terminal.ts";

const games = {
  "connect-four": () => playInTerminal(connectFour, connectFourDisplay, boardAfter("")),
  nim: () => playInTerminal(nim, nimDisplay, { heaps: [3, 4, 5], player: 0 }),
};

await new Command("npm run example --")
  .addArgument(new Argument("<game>").choices(Object.keys(games)))
  .showHelpAfterError(`Choose one of: ${Object.keys(games).join(", ")}`)
  .action((game: keyof typeof games) => games[game]())
  .parseAsync();
