// The logic of the example game, Kalah. README.md has the rules. A real game comes with its own logic.
import { createHash } from "node:crypto";
import { readSync, writeFileSync, writeSync } from "node:fs";

const JUDGER = -1;
const FAULTS = ["RE", "TLE", "OLE"];

function readBytes(count) {
  const bytes = Buffer.alloc(count);
  for (let done = 0; done < count; ) done += readSync(0, bytes, done, count - done) || process.exit(0);
  return bytes;
}

const receive = () => JSON.parse(readBytes(readBytes(4).readInt32BE()));

function send(target, text) {
  const frame = Buffer.concat([Buffer.alloc(8), Buffer.from(text)]);
  frame.writeInt32BE(frame.length - 8, 0);
  frame.writeInt32BE(target, 4);
  writeSync(1, frame);
}

const tellJudger = (message) => send(JUDGER, JSON.stringify(message));

const { player_list: started, config, replay } = receive();
// Both sides start alike, with 2 to 6 stones in each pit.
const dice = createHash("sha256").update(String(config?.random_seed)).digest();
const side = [...Array.from(dice.subarray(0, 6), (byte) => 2 + (byte % 5)), 0];
const pits = [...side, ...side];
const moves = [];

const storeOf = (seat) => 7 * seat + 6;
const isPitOf = (seat, pit) => pit >= 7 * seat && pit < storeOf(seat);
const stonesOf = (seat) => pits.slice(7 * seat, storeOf(seat)).reduce((sum, stones) => sum + stones);

function finish(scores, verdicts) {
  writeFileSync(replay, `${JSON.stringify({ start: side, moves, scores })}\n`);
  tellJudger({ state: -1, end_info: JSON.stringify({ ...scores }), end_state: JSON.stringify(verdicts) });
  process.exit(0);
}

function forfeit(seat, verdict) {
  finish([1, 1].with(seat, 0), ["OK", "OK"].with(seat, verdict));
}

/** Makes a move, and returns the seat that moves next. */
function sow(seat, from) {
  let [pit, hand] = [from, pits[from]];
  pits[from] = 0;
  while (hand > 0) {
    pit = (pit + 1) % 14;
    if (pit === storeOf(1 - seat)) continue;
    pits[pit]++;
    hand--;
  }
  if (isPitOf(seat, pit) && pits[pit] === 1) pits[storeOf(seat)] += pits.splice(12 - pit, 1, 0)[0];
  return pit === storeOf(seat) ? seat : 1 - seat;
}

if (started.includes(0)) forfeit(started.indexOf(0), "RE");
for (const seat of [0, 1]) send(seat, `${seat}\n`);
for (let seat = 0, state = 1; stonesOf(0) > 0 && stonesOf(1) > 0; state++) {
  // A bot's first move also includes the time that it needs to start.
  tellJudger({ state: 0, time: moves.some((pit) => isPitOf(seat, pit)) ? 1 : 5, length: 1024 });
  const line = `${seat} ${pits.join(" ")}\n`;
  tellJudger({ state, listen: [seat], player: [0, 1], content: [line, line] });
  const { player, content } = receive();
  if (player === JUDGER) forfeit(JSON.parse(content).player, FAULTS[JSON.parse(content).error]);
  const pit = Number.parseInt(content, 10);
  if (!isPitOf(seat, pit) || pits[pit] === 0) forfeit(seat, "IA");
  moves.push(pit);
  send(1 - seat, `${pit}\n`);
  seat = sow(seat, pit);
}
finish([stonesOf(0) + pits[storeOf(0)], stonesOf(1) + pits[storeOf(1)]], ["OK", "OK"]);
