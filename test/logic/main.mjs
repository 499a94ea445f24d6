// A logic that follows `config.steps`. Its replay lists all that it heard.
import { existsSync, readSync, writeFileSync, writeSync } from "node:fs";

function readBytes(count) {
  const bytes = Buffer.alloc(count);
  for (let at = 0, got; at < count; at += got) {
    got = readSync(0, bytes, at, count - at);
    if (got === 0) process.exit(9);
  }
  return bytes;
}

const heard = [];
function hear() {
  heard.push(JSON.parse(readBytes(readBytes(4).readInt32BE())));
  return heard.at(-1);
}

function send(target, body) {
  const frame = Buffer.concat([Buffer.alloc(8), body]);
  frame.writeInt32BE(body.length);
  frame.writeInt32BE(target, 4);
  writeSync(1, frame);
}
const say = (message) => send(-1, Buffer.from(JSON.stringify(message)));

const { config, replay, player_list } = hear();
const save = () => writeFileSync(replay, JSON.stringify(heard));

/** With no steps: in each round each seat is asked for a number, and scores it. */
function playNumbers() {
  const scores = player_list.map(() => 0);
  let state = 0;
  for (let round = 0; round < (config.rounds ?? 1); round++) {
    for (const seat of scores.keys()) {
      say({
        state: ++state,
        listen: [seat],
        player: [seat],
        content: [`number ${"0 ".repeat(config.padding ?? 0)}\n`],
      });
      const { player, content } = hear();
      scores[seat] += player === seat ? Number(content) : -1;
    }
  }
  save();
  say({ state: -1, end_info: JSON.stringify({ ...scores }) });
}

const STEPS = {
  say,
  send: ([seat, hex]) => send(seat, Buffer.from(hex, "hex")),
  hear: (count) => Array.from({ length: count }, hear),
  sleep: (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms),
  print: (text) => writeSync(1, text),
  log: (text) => writeSync(2, `${text.replace("$$", process.pid)}\n`),
  env: (name) => heard.push(process.env[name] ?? "unset"),
  claim(file) {
    heard.push(existsSync(file));
    writeFileSync(file, "");
  },
  save,
  exit: process.exit,
};
if (!config.steps) playNumbers();
for (const [step, value] of config.steps ?? []) STEPS[step](value);
