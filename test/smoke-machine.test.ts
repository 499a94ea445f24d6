import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../src/system/files.ts";
import { run, scratchFolder } from "./support/commands.ts";
import { ONE_SEAT, pythonBot, STOCK, smoke, smokeBot, smokeFiles } from "./support/smoke.ts";

const has = (tool) => Boolean(process.env.CI) || !spawnSync(tool, ["--version"]).error;

async function localServer() {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

test("a bot that writes outside its folder or uses the network is not fit, even if it catches the error", async () => {
  const logs = scratchFolder();
  writeFiles(logs, { "old.txt": "" });
  const url = `http://127.0.0.1:${await localServer()}/book`;
  const start = `import fs from "node:fs"; const logs = ${JSON.stringify(logs)};
    fs.appendFileSync(logs + "/debug.log", "x"); fs.openSync(logs + "/old.txt", "r+");
    try { fs.copyFileSync("Data.json", logs + "/no/copy"); } catch {}
    fs.createWriteStream(logs + "/stream"); fs.writeFileSync("/dev/null", ""); fetch("${url}").catch(() => {});`;
  const { failed, detail } = await smokeBot({ start });
  expect(failed).toEqual(["files written", "dependencies"]);
  const names = ["debug.log", "old.txt", "no/copy", "stream"].map((name) => join(logs, name));
  expect(detail["files written"]).toBe(`the bot writes to ${names.join(", ")}, outside its folder`);
  expect(detail.dependencies).toContain(`a connection to ${url}`);
});

test("a Python bot's packages are named, unless they are in its zip or the server has them", async () => {
  const cwd = scratchFolder();
  await run("python3", ["-m", "venv", "--without-pip", "env"], { cwd });
  const site = await run(join(cwd, "env/bin/python"), [
    "-c",
    "import site; print(site.getsitepackages()[0])",
  ]);
  writeFiles(site.stdout.trim(), { "only_here/__init__.py": "import inner", "inner.py": "", "lone.py": "" });
  const start = `import importlib, decimal, sqlite3, tempfile, own.part; tempfile.TemporaryFile()`;
  const bot = pythonBot(start, `if round > 60: importlib.import_module("lone")`);
  writeFiles(join(cwd, "bot"), { ...bot, "own/part.py": "from only_here import *" });
  const env = { PATH: `${join(cwd, "env/bin")}:${process.env.PATH}` };

  const { failed, detail, mend } = await smoke(cwd, ["bot", ...ONE_SEAT], env);
  expect(failed).toEqual(["dependencies"]);
  expect(detail.dependencies).toBe("the bot needs the Python package only_here, the Python package lone");
  const advised = mend.dependencies.split(" ").slice(-2);
  expect(await smoke(cwd, ["bot", ...ONE_SEAT, ...advised], env)).toMatchObject({
    ok: true,
    warned: ["files written"],
  });
});

test("so are its writes, connections and brief threads", async () => {
  const log = join(scratchFolder(), "debug.log");
  const start = `import logging, socket; logging.basicConfig(filename=${JSON.stringify(log)})
import threading; threading.Thread().start()
socket.socket().connect(("127.0.0.1", ${await localServer()}))`;
  expect((await smokeFiles(pythonBot(start))).detail).toMatchObject({
    "files written": `the bot writes to ${log}, outside its folder`,
    dependencies: "the bot needs a connection to 127.0.0.1, a second thread",
  });
});

/** A Miracle bot in C that passes. */
const compiledBot = (start) => `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char text[99999];
int next(char *key) { int size; if (scanf("%6d", &size) != 1) exit(0); text[fread(text, 1, size, stdin)] = 0;
  return atoi(strchr(strstr(text, key), ':') + 1); }
void send(int camp, int round, char *rest) {
  int size = sprintf(text, "{\\"player\\":%d,\\"round\\":%d,\\"operation_type\\":%s}", camp, round, rest);
  printf("%c%c%c%c%s", 0, 0, 0, size, text); fflush(stdout); }
int main(void) { ${start}
  int camp = next("camp");
  send(camp, 0, ${JSON.stringify('"init","operation_parameters":{"artifacts":["HolyLight"],"creatures":["Archer","Swordsman","Priest"]}')});
  for (;;) send(camp, next("\\"round\\""), ${JSON.stringify('"endround","operation_parameters":{}')}); }`;

test.runIf(has("strace"))("so are a compiled bot's files and libraries", async () => {
  const here = scratchFolder();
  writeFiles(here, { "eval.c": "int score(void) { return 1; }", book: "" });
  await run("gcc", ["-shared", "-o", "libeval.so", "eval.c"], { cwd: here });
  const start = `int score(void); score(); fopen("Data.json", "r"); fopen("${here}/book", "r"); fopen("${here}/log", "a");`;
  const makefile = `main:\n\tgcc main.c -o main -L"${here}" -leval -Wl,-rpath,"${here}"\n`;
  const { detail } = await smokeFiles({ "Data.json": STOCK, "main.c": compiledBot(start), makefile });
  expect(detail).toMatchObject({
    threads: "1",
    "files read": `the bot reads ${here}/book, which the zip does not hold`,
    "files written": `the bot writes to ${here}/log, outside its folder`,
    dependencies: "the bot needs the library libeval.so",
  });
});

test.each([
  ["makefile", 'main:\n\tgcc $(CURDIR)/main.c -o main -I"HERE"\n'],
  ["makefile", 'main:\n\tgcc -MMD main.c -o main -I"HERE"\n'],
  ["CMakeLists.txt", 'project(bot C)\ninclude_directories("HERE")\nadd_executable(main main.c)\n'],
])("a %s that takes a header from this machine fails: %j", async (name, text) => {
  const here = scratchFolder();
  writeFiles(here, { "sdk.h": "" });
  const source = '#include <stdio.h>\n#include "sdk.h"\nint main(void) {}';
  const { detail } = await smokeFiles({
    "Data.json": STOCK,
    "main.c": source,
    [name]: text.replace("HERE", here),
  });
  expect(detail.make).toBe(`make reads ${here}/sdk.h, which the zip does not hold`);
});

test.runIf(has("strace"))(
  "a compiled bot that does without a left-out file, or has a brief thread, is not fit",
  async () => {
    const cwd = scratchFolder();
    const main = `#include <unistd.h>\n#include <pthread.h>\nvoid *work(void *none) { return none; }\n${compiledBot('access("book.bin", R_OK); pthread_t brief; pthread_create(&brief, 0, work, 0);')}`;
    writeFiles(cwd, {
      "Data.json": STOCK,
      "main.c": main,
      makefile: "main:",
      "book.bin": "",
      ".gitignore": "*.bin",
    });
    const { mend, detail } = await smoke(cwd, ONE_SEAT);
    expect(mend["files read"]).toContain("leaves out book.bin");
    expect(detail.dependencies).toBe("the bot needs a second thread");
  },
);

test.runIf(has("cmake") && has("strace"))(
  "a bot's folder with CMakeLists.txt passes every check",
  async () => {
    const cwd = scratchFolder();
    const cmake = "cmake_minimum_required(VERSION 3.10)\nproject(bot C)\nadd_executable(main main.c)\n";
    writeFiles(cwd, { "Data.json": STOCK, "main.c": compiledBot(""), "CMakeLists.txt": cmake });
    const report = await smoke(cwd, ONE_SEAT);
    expect(report).toMatchObject({ ok: true, warned: [], skipped: [] });
    expect(report.detail.layout).toBe('upload it as "C++ with CMake"');
  },
);
