import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { STOCK_CARD_DATA } from "../src/games/miracle/cards/card-data.ts";
import { parseCards } from "../src/games/miracle/cards/cards.ts";
import { playView } from "../src/games/miracle/play/index.ts";
import { formatPosition } from "../src/games/miracle/replay/position.ts";
import { setUpBoard } from "../src/games/miracle/sdk/set-up.ts";
import { openGame } from "../src/studio/page/open-game.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { startPlay } from "./support/play.ts";

/** Runs a command in a terminal of its own, prints its first line, and closes the terminal when told to. */
const TERMINAL = `
import os, pty, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
line = b""
while not line.endswith(b"\\n"): line += os.read(terminal, 1)
print(line.decode().strip(), flush=True)
sys.stdin.read()
os.close(terminal)
os.waitpid(pid, 0)`;

const data = structuredClone(STOCK_CARD_DATA);
data.UnitData.Swordsman.max_move = [9, 9, 9];
const units = [{ camp: 0, type: "Swordsman", pos: [-5, 1, 4] }];
const position = formatPosition(setUpBoard({ round: 20, units, cards: parseCards(JSON.stringify(data)) }));
const move = (to) => ({ operation_type: "move", operation_parameters: { mover: 3, position: to } });

/** Does what the page does: a whole turn and half of the next. Gives the position on the board. */
async function playOn(address) {
  const socket = new WebSocket(address, { origin: new URL(address).origin }).on("error", () => {});
  onTestFinished(() => socket.terminate());
  const send = (request) => socket.send(JSON.stringify(request));
  const nextTurn = () =>
    new Promise((resolve) =>
      socket.on("message", (text) => {
        const { turn, replay, setup } = JSON.parse(text);
        if (turn) resolve({ turn, game: playView.openReplay(Buffer.from(replay, "base64"), setup) });
      }),
    );
  await once(socket, "open");
  const greeting = [playView.pregame.greeting(0, playView.pregame.defaultChoice)];
  send({ kind: "start", seat: 0, greeting, from: position });
  const first = await nextTurn();
  const messages = first.game.messagesFor([move([-6, 6, 0]), first.game.endOfTurn]);
  send({ kind: "finish", turn: first.turn, messages });
  const { turn, game } = await nextTurn();
  const operations = [move([-5, 1, 4])];
  send({ kind: "draft", turn, operations, messages: game.messagesFor(operations) });
  const { recording } = game.after(operations);
  expect(recording.stepCount).toBe(5);
  return recording.positions.text(4);
}

function saved(cwd) {
  const name = readdirSync(join(cwd, "replays")).find((each) => each.endsWith(".replay"));
  const [replay, mind] = [name, `${name}.mind.json`].map((name) => ({
    name,
    bytes: readFileSync(join(cwd, "replays", name)),
  }));
  const { recording } = openGame([playView.view], { replay, mind });
  return { ...recording, position: recording.positions.text(recording.stepCount - 1) };
}

it.skipIf(process.platform === "win32")("keeps a played-on game when its terminal is closed", async () => {
  const cwd = scratchFolder();
  const command = [process.execPath, join(repository, "dist/cli/miracle.js"), "play", "pass", "--no-open"];
  const terminal = spawn("python3", ["-c", TERMINAL, ...command], { cwd });
  onTestFinished(() => terminal.stdin.end());
  const [address] = await once(createInterface(terminal.stdout), "line");
  const shown = await playOn(address);
  await expect.poll(() => saved(cwd).stepCount, { timeout: 30_000 }).toBe(5);
  terminal.stdin.end();
  await once(terminal, "close");
  expect(saved(cwd)).toMatchObject({ position: shown, notices: [], ending: { winner: 1 } });
  expect(await miracle(["view", "--out", "game.html"], { cwd })).toMatchObject({
    code: 0,
    stderr: "Saved game.html\n",
  });
});

it("keeps a game, with its cards and its half turn, through kill -9", async () => {
  const cwd = scratchFolder();
  const running = await startPlay(["pass"], cwd);
  onTestFinished(() => running.stop());
  const shown = await playOn(running.address);
  await expect.poll(() => saved(cwd).stepCount, { timeout: 30_000 }).toBe(5);
  await running.stop("SIGKILL");
  expect(saved(cwd).position).toBe(shown);

  writeFileSync(join(cwd, "Stock.json"), JSON.stringify(STOCK_CARD_DATA));
  const { code, stderr } = await miracle(["play", "pass", "--from", "replays", "--data", "Stock.json"], {
    cwd,
  });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/differ in .*max_move. Leave out --data/)]);
});
