/** The bot's side of warm games: many games in one process, each from the state that a new process would have. */
import { createRequire } from "node:module";
import { writeAll } from "../blocking.ts";
import type { Channel, Exchange } from "../channel.ts";
import { endLoadWatch } from "../load-watch.ts";
import { note } from "../notes.ts";
import { closeLog } from "../output.ts";
import { loadedParameters } from "../parameters.ts";
import { readSettings } from "../settings.ts";
import { AHEAD, BEGIN, END, LOG_END, NOT_READY, READY } from "./signals.ts";
import { Snapshot, StateError } from "./snapshot.ts";

const STDERR = 2;
/** The reason has to fit a frame. */
const MAX_REASON_CHARACTERS = 200;
/** Thrown through the bot's code, which may be anywhere in a turn when its game ends. */
const GAME_OVER = Symbol("the game is over");

type PlayGame = (channel: Channel) => never;

/** A channel for one game. A bot that catches the end meets it again, and nothing that it then does is seen. */
function untilGameOver(channel: Channel): Channel {
  let isOver = false;
  /** To the messages that were sent ahead. */
  let answers: string[] = [];
  const receive = (): string => {
    const text = answers.shift() ?? (isOver ? END : channel.receive());
    if (text !== END) return text;
    isOver = true;
    closeLog();
    delete process.env.MIRACLE_NOTES_FILE;
    throw GAME_OVER;
  };
  const send = (text: string): void => {
    if (isOver) throw GAME_OVER;
    if (answers.length === 0) channel.send(text);
  };
  const sendAhead = (exchanges: readonly Exchange[]): void => {
    send(AHEAD);
    send(exchanges.flat().join("\n"));
    const reply = receive();
    const expected = exchanges.slice(0, Number.parseInt(reply, 10) - 1).map(([, answer]) => answer);
    answers = [...expected, reply.slice(reply.indexOf(" ") + 1)];
  };
  return { receive, send, sendAhead };
}

function playOne(channel: Channel, playGame: PlayGame): void {
  Object.assign(process.env, JSON.parse(channel.receive().slice(BEGIN.length)));
  for (const update of loadedParameters.updates) update();
  try {
    playGame(untilGameOver(channel));
  } catch (error) {
    if (error !== GAME_OVER) throw error;
  }
}

function playWarm(channel: Channel, playGame: PlayGame): never {
  const report = (text: string): void => {
    writeAll(STDERR, Buffer.from(LOG_END));
    channel.send(text);
  };
  try {
    const called = endLoadWatch();
    if (called) throw new StateError(`calls ${called} as its files load`);
    const { usedEarly } = loadedParameters;
    if (usedEarly) throw new StateError(`reads the parameter "${usedEarly}" as its files load`);
    loadedParameters.isLoading = false;
    const play = (): void => playOne(channel, playGame);
    const roots = [globalThis, process, createRequire(process.execPath).cache];
    const snapshot = new Snapshot(play, roots);
    for (;;) {
      report(READY);
      play();
      snapshot.restore();
    }
  } catch (error) {
    if (!(error instanceof StateError)) throw error;
    report(NOT_READY + error.message.slice(0, MAX_REASON_CHARACTERS));
    process.exit(0);
  }
}

/** Plays one game, or one after another if the local tools ask for that. */
export function playGames(channel: Channel, playGame: PlayGame): never {
  if (readSettings().warm) playWarm(channel, playGame);
  note({ kind: "warm" });
  playGame(channel);
}
