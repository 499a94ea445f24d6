// A logic that sends whole states and no moves, with chance and with moves made at once. In each of six rounds both
// seats bid up to 3 of their 12 coins, and the higher bid gains a roll of a die.
import { readSync, writeSync } from "node:fs";

function readBytes(count) {
  const bytes = Buffer.alloc(count);
  for (let done = 0; done < count; ) done += readSync(0, bytes, done, count - done) || process.exit(0);
  return bytes;
}
const receive = () => JSON.parse(readBytes(readBytes(4).readInt32BE()));

function tell(message) {
  const frame = Buffer.concat([Buffer.alloc(8, 255), Buffer.from(JSON.stringify(message))]);
  frame.writeInt32BE(frame.length - 8);
  writeSync(1, frame);
}

function finish(scores, verdicts = ["OK", "OK"]) {
  tell({ state: -1, end_info: JSON.stringify({ ...scores }), end_state: JSON.stringify(verdicts) });
  process.exit(0);
}

let dice = receive().config.random_seed + 1;
const [coins, points] = [
  [12, 12],
  [0, 0],
];
for (let round = 0; round < 6; round++) {
  const content = [0, 1].map((seat) => JSON.stringify({ seat, round, coins, points }));
  tell({ state: round + 1, listen: [0, 1], player: [0, 1], content });
  const bids = [];
  for (const _ of content) {
    const { player, content: text } = receive();
    if (player < 0)
      finish([1, 1].with(JSON.parse(text).player, 0), ["OK", "OK"].with(JSON.parse(text).player, "TLE"));
    bids[player] = JSON.parse(text).bid;
    if (![0, 1, 2, 3].slice(0, coins[player] + 1).includes(bids[player]))
      finish([1, 1].with(player, 0), ["OK", "OK"].with(player, "IA"));
    coins[player] -= bids[player];
  }
  dice = (dice * 48271) % 2147483647;
  if (bids[0] !== bids[1]) points[Number(bids[1] > bids[0])] += 1 + (dice % 6);
}
finish(points);
