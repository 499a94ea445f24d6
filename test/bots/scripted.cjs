// A Miracle bot with no kit, which passes unless it is told to misbehave.
// Each argument is `deed`, `deed=value`, or either with `@round` (-1 is the deck, `start` is before any message).
const fs = require("node:fs");

const header = (length) => {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(length);
  return bytes;
};
const frame = (body) => Buffer.concat([header(Buffer.byteLength(body)), Buffer.from(body)]);
const write = (bytes) => fs.writeSync(1, bytes);
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function read(length) {
  const bytes = Buffer.alloc(length);
  for (let done = 0; done < length; ) {
    const count = fs.readSync(0, bytes, done, length - done);
    if (count === 0) process.exit(0);
    done += count;
  }
  return bytes.toString();
}

let message = {};
let creatures = ["Archer", "Swordsman", "Priest"];
const receive = () => {
  message = JSON.parse(read(Number(read(6))));
};
const text = (type, parameters = {}, round = message.round ?? 0) =>
  JSON.stringify({ player: message.camp, round, operation_type: type, operation_parameters: parameters });
const ask = (body) => {
  write(frame(body));
  receive();
};
const summon = (index) => {
  const sign = message.camp === 0 ? 1 : -1;
  const position = [-6 * sign, (6 + index) * sign, -index * sign];
  return text("summon", { type: "Swordsman", level: 1, position });
};
const times = (count, action) => {
  for (let index = 0; index < Number(count); index++) action(index);
};

const deeds = {
  exit: (code) => process.exit(Number(code)),
  kill: () => process.kill(process.pid, "SIGKILL"),
  sleep: (ms) => sleep(Number(ms)),
  hang: () => sleep(),
  log: (line) => fs.writeSync(2, `${line} ${message.round}\n`),
  flood: (megabytes) => times(megabytes * 1024, () => fs.writeSync(2, `${"x".repeat(1023)}\n`)),
  print: (line) => write(`${line}\n`),
  hex: (digits) => write(Buffer.from(digits, "hex")),
  close: () => fs.closeSync(1),
  padded: (length) => ask(summon(0).padEnd(Number(length))),
  twins: () => {
    creatures = ["Archer", "Archer", "Priest"];
  },
  badJson: () => ask("{oops"),
  unknown: () => ask(text("dance")),
  refuse: (count) =>
    message.map && times(count, (index) => ask(text("attack", { attacker: 3 + index, target: 0 }))),
  slowly: (ms) =>
    times(100, () => {
      sleep(Number(ms));
      ask("{}");
    }),
  two: () => {
    write(Buffer.concat([frame(summon(0)), frame(summon(1))]));
    times(2, receive);
  },
  deaf: (count) => {
    times(count, () => write(frame(text("dance"))));
    sleep();
  },
  late: () => {
    write(Buffer.concat([frame(text("endround")), frame(text("surrender", {}, message.round + 1))]));
    receive();
  },
  leave: () => {
    write(frame(text("endround")));
    process.exit(0);
  },
  surrender: () => {
    write(frame(text("surrender")));
    process.exit(0);
  },
  stubborn: () => process.on("SIGTERM", () => {}),
  pid: () => fs.writeSync(2, `pid ${process.pid} in ${process.cwd()}\n`),
  env: (name) => fs.writeSync(2, `${name}=${process.env[name]}\n`),
  archerHp: () => fs.writeSync(2, `hp ${JSON.parse(fs.readFileSync("Data.json")).UnitData.Archer.hp}\n`),
};

function act(now) {
  for (const argument of process.argv.slice(2)) {
    const [, deed, value, when] = /^(\w+)(?:=([^@]*))?(?:@(.*))?$/.exec(argument);
    if (when === undefined ? now !== "start" : when === String(now)) deeds[deed](value);
  }
}

act("start");
for (;;) {
  receive();
  act(message.round ?? -1);
  write(frame(message.map ? text("endround") : text("init", { artifacts: ["HolyLight"], creatures })));
}
