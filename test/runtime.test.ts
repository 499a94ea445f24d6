import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bundleProject, writeBundle } from "../src/bundler/bundle/bundle.ts";
import { readProject } from "../src/project/project.ts";
import { run, scratchFolder } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";

const IMPORT = 'import { openChannel, readDataFile, runTurn, TurnClock } from "miracle-kit/runtime";';
const ECHO = "const channel = openChannel(); for (;;) channel.send(channel.receive());";

async function bundled(code, files = {}) {
  const folder = projectWith({ "src/main.ts": `${IMPORT}\n${code}`, ...files });
  return writeBundle(await bundleProject(readProject(folder)), scratchFolder());
}

const toBot = (text) => String(Buffer.byteLength(text)).padStart(6, "0") + text;
function fromBot(text) {
  const header = Buffer.alloc(4);
  header.writeInt32BE(Buffer.byteLength(text));
  return Buffer.concat([header, Buffer.from(text)]);
}
const start = (script, messages, env) =>
  run(process.execPath, [script], { input: messages.map(toBot).join(""), cwd: dirname(script), env });

/** Plays one turn a message, with `body` as play(). */
const turns = (body, keyword = "") => `const channel = openChannel();
for (let round = 0; ; round++) {
  channel.receive();
  let ended: boolean = false;
  const end = () => { ended = true; channel.send("end"); };
  runTurn({ round, isEnded: () => ended, end, ${keyword} play() { ${body} } });
}`;

test("any messages come through whole, however they are cut up, also on non-blocking pipes", async () => {
  const script = await bundled(`process.stdin; ${ECHO}`);
  const texts = fc.sample(fc.string({ unit: "grapheme" }), { seed: 1, numRuns: 200 });
  texts.push("神".repeat(300_000));
  const child = spawn(process.execPath, [script]);
  const closed = once(child, "close");
  const answer = child.stdout.toArray();
  const input = Buffer.from(texts.map(toBot).join(""));
  for (let at = 0, step = 1; at < input.length; at += step, step = Math.ceil(step * 1.2)) {
    child.stdin.write(input.subarray(at, at + step));
    await setTimeout(2);
  }
  child.stdin.end();
  expect(Buffer.concat(await answer).equals(Buffer.concat(texts.map(fromBot)))).toBe(true);
  expect(await closed).toEqual([0, null]);
});

test("input that ends inside a message ends the bot; input that is no frame is named", async () => {
  const script = await bundled(ECHO);
  expect(await run(process.execPath, [script], { input: "000009abc" })).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
  const typed = await run(process.execPath, [script], { input: "hello\n" });
  expect(typed.code).toBe(1);
  expect(typed.stderr).toContain('six digits, but read "hello\\n"');
});

test("nothing printed reaches the protocol, even while imports load", async () => {
  const early = `import { stdout } from "node:process"; import { log } from "node:console";
    console.log("A"); console.table(["B"]); process.stdout.write("C"); stdout.write(Buffer.from("D")); log("E");`;
  const script = await bundled(`import "./early.ts"; ${ECHO}`, { "src/early.ts": early });
  const { stdout, stderr } = await start(script, ["x"]);
  expect(stdout).toBe(fromBot("x").toString());
  expect(stderr).toMatch(/^A\n.*'B'.*CDE\n$/s);
});

test("a bot that speaks the protocol by itself keeps its standard output", async () => {
  expect((await start(await bundled('process.stdout.write("mine");'), [])).stdout).toBe("mine");
});

test("modules stay strict, old CommonJS stays lax, and an entry knows that it is the program", async () => {
  const strict = await start(await bundled("Object.freeze({ a: 1 }).a = 2;"), []);
  expect(strict.stderr).toContain("read only property");
  const folder = projectWith({
    "bot.cjs": "undeclared = 7; if (require.main === module) console.log(undeclared);",
  });
  const script = writeBundle(await bundleProject(readProject(join(folder, "bot.cjs"))), scratchFolder());
  expect((await start(script, [])).stdout).toBe("7\n");
});

test("standard error stays under 64 KB, and a late throw is still in it", async () => {
  const body =
    'for (let i = 0; i < 500; i++) console.error("神".repeat(50)); if (round >= 9) throw new Error("late"); end();';
  const { stdout, stderr } = await start(await bundled(turns(body)), Array(300).fill("{}"));
  expect(Buffer.byteLength(stderr)).toBeLessThan(64_000);
  expect(stderr).toMatch(/The log is full.*\nRound 9: play\(\) threw Error: late/);
  expect(stdout).toBe(fromBot("end").toString().repeat(300));
});

test.each([
  ["throw", "throw new RangeError('oops');", "", /RangeError: oops\n {4}at .*\(src\/main\.ts:7:\d+\)/],
  ["throw", "end(); throw null;", "", /threw null/],
  ["throw", "const deeper = (): number => deeper() + 1; deeper();", "", /Maximum call stack/],
  ["unended", "", "", /without ending its turn/],
  ["promise", "await 0; end();", "async", /returned a promise/],
  ["promise", "end();", "async", /returned a promise/],
])("a turn is ended once, logged and noted as %s: %s", async (cause, body, keyword, message) => {
  const notes = join(scratchFolder(), "notes");
  const script = await bundled(turns(body, keyword));
  const { code, stdout, stderr } = await start(script, ["a", "b"], { MIRACLE_NOTES_FILE: notes });
  expect([code, stdout]).toEqual([0, fromBot("end").toString().repeat(2)]);
  expect(stderr).toMatch(message);
  const noted = readFileSync(notes, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ kind }) => kind !== "logged");
  expect(noted).toMatchObject([0, 1].map((round) => ({ kind: "rescue", round, cause, message })));
});

test("a crash outside a turn is short and names its line, also beside a large table", async () => {
  const table = `export const table = [${"1234,".repeat(300_000)}];`;
  const script = await bundled(
    'import { table } from "./table.ts";\n\nthrow new Error(String(table.length));',
    {
      "src/table.ts": table,
    },
  );
  const { code, stderr } = await start(script, []);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^The bot crashed: Error: 300000\n {4}at src\/main\.ts:4:7\n/);
  expect(stderr.length).toBeLessThan(400);
  expect(/^function __facts.*/m.exec(readFileSync(script, "utf8"))[0].length).toBeLessThan(50_000);
});

test("the data file is the match's copy, else the working folder's, else none", async () => {
  const script = await bundled('console.log(readDataFile("Data.json"));');
  const folder = projectWith({ "Data.json": "\uFEFFbeside", "other.json": "match" });
  const read = async (cwd, env) => (await run(process.execPath, [script], { cwd, env })).stdout.trim();
  expect(await read(folder, { MIRACLE_DATA_FILE: join(folder, "other.json") })).toBe("match");
  expect(await read(folder)).toBe("beside");
  expect(await read(dirname(script))).toBe("undefined");
});

test("the clock heeds the tools' settings and keeps time back", async () => {
  const script = await bundled(`performance.now = () => 1000; const clock = new TurnClock(3000);
    performance.now = () => 1200; console.log(clock.deadline(), clock.deadline(500), clock.remainingMs);`);
  const read = async (env) => (await start(script, [], env)).stdout.trim();
  expect(await read({})).toBe("3700 1500 2800");
  expect(await read({ MIRACLE_THINK_MS: "20" })).toBe("1020 1020 2800");
  expect(await read({ MIRACLE_THINK_MS: "900", MIRACLE_TURN_MS: "300" })).toBe("1250 1250 100");
});
