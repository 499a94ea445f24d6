// A bot for test/logic. Each line that it reads is a list of deeds, such as "sleep=50 say=hello".
const { readSync, writeSync } = require("node:fs");

function say(text) {
  const frame = Buffer.from(`    ${text}`);
  frame.writeInt32BE(frame.length - 4);
  writeSync(1, frame);
}

const DEEDS = {
  say,
  number: () => say(process.argv[2] ?? "1"),
  long: (bytes) => say("x".repeat(bytes)),
  env: (name) => say(process.env[name] ?? "unset"),
  sleep: (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(ms)),
  exit: (code) => process.exit(Number(code)),
  hex: (_, line) => say(Buffer.from(line, "latin1").toString("hex")),
};

const chunk = Buffer.alloc(2 ** 16);
for (let unread = "", got = readSync(0, chunk); got > 0; got = readSync(0, chunk)) {
  const lines = (unread + chunk.toString("latin1", 0, got)).split("\n");
  unread = lines.pop();
  for (const line of lines) {
    for (const [deed, value] of line.split(" ").map((word) => word.split("="))) DEEDS[deed]?.(value, line);
  }
}
