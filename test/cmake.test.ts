import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { miracle } from "./support/commands.ts";
import { folderWith, judge } from "./support/judge.ts";

const project = (...targets) => `cmake_minimum_required(VERSION 3.14)
project(sample C)
set(EXECUTABLE_OUTPUT_PATH \${PROJECT_BINARY_DIR}/bin)
${targets.map((target) => `add_executable(${target})`).join("\n")}`;

const BOT = String.raw`#include <unistd.h>
int main() { char cue; while (read(0, &cue, 1) == 1) write(1, "\0\0\0\1" "7", 5); }`;

const LOGIC = String.raw`#include <stdio.h>
#include <string.h>
char heard[999];
void hear() { unsigned char size[4]; fread(size, 1, 4, stdin); heard[fread(heard, 1, size[2] * 256 + size[3], stdin)] = 0; }
void say(char *text) { printf("%c%c%c%c\377\377\377\377%s", 0, 0, 0, (int)strlen(text), text); fflush(stdout); }
int main() {
  hear();
  say("{\"state\":1,\"listen\":[0],\"player\":[0],\"content\":[\"?\"]}");
  hear();
  say(strstr(heard, "\"7\"") ? "{\"state\":-1,\"end_info\":{\"0\":7,\"1\":0}}" : "{\"state\":-1,\"end_info\":{\"0\":0,\"1\":0}}");
}`;

test("a bot and a logic build with CMake, whatever earlier builds left in their folders", async () => {
  const cwd = folderWith({
    "bot/CMakeLists.txt": project("my-ai bot.c"),
    "bot/bot.c": BOT,
    "bot/CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=C:/elsewhere",
    "bot/Makefile": "$(error stale)",
    "logic/CMakeLists.txt": project("another bot.c", "main logic.c"),
    "logic/bot.c": BOT,
    "logic/logic.c": LOGIC,
    "logic/cmake-build-debug/CMakeCache.txt": "",
  });
  const game = await judge(["bot", "bot", "--logic", "logic"], {
    cwd,
    env: { MIRACLE_CACHE: join(cwd, "cache") },
  });
  expect(game).toMatchObject({ scores: [7, 0], verdicts: ["OK", "OK"] });
  expect(game.stderr.match(/Compiling bot/g)).toHaveLength(1);
  expect(readdirSync(join(cwd, "bot"))).toHaveLength(4);
});

test.each([
  [
    "cmake_minimum_required(VERSION 3.14)\nproject(empty NONE)",
    "makes no program. Name yours as in add_executable(main",
  ],
  ["oops(", "cmake failed for bot:\nCMake Error at CMakeLists.txt:1"],
])("a CMake project that gives no bot is a wrong call", async (text, message) => {
  const cwd = folderWith({ "bot/CMakeLists.txt": text });
  const { code, stderr } = await miracle(["judge", "bot", "pass"], {
    cwd,
    env: { MIRACLE_CACHE: join(cwd, "cache") },
  });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(message) });
});
