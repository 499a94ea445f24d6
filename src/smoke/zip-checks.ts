/** The checks that only read the zip. */

import { usesCMake } from "../bots/cmake.ts";
import { submissionKind } from "../bots/sources.ts";
import type { GameData } from "../game.ts";
import { MAX_DATA_BYTES } from "../project/data-file.ts";
import type { Archive } from "../system/archive.ts";
import { MAX_ZIP_BYTES, megabytes } from "../system/files.ts";
import type { Advice } from "./advice.ts";
import { type Finding, fail, failWith, listSome, pass } from "./check.ts";

function languageOf(archive: Archive): string {
  if (submissionKind(archive) === "python") return "Python";
  return usesCMake((name) => archive.has(name)) ? "C++ with CMake" : "C++ with makefile";
}

export function checkLayout(archive: Archive, advice: Advice): Finding {
  if (archive.backslashed.length > 0) {
    const names = listSome(archive.backslashed);
    return fail(`the server would make no folders of names with backslashes: ${names}`, advice.layout);
  }
  try {
    return pass(`upload it as "${languageOf(archive)}"`);
  } catch (error) {
    return failWith(error, advice.layout);
  }
}

export function checkSize({ bytes }: Archive): Finding {
  const detail = `${megabytes(bytes.length)} of ${megabytes(MAX_ZIP_BYTES)}`;
  return bytes.length <= MAX_ZIP_BYTES
    ? pass(detail)
    : fail(detail, "Remove or shrink the bot's largest files.");
}

const readData = (archive: Archive, { fileName }: GameData): string =>
  new TextDecoder().decode(archive.read(fileName));

/** `expected` is the text of `--data`, which says what the server's stats are. */
export function checkData(
  archive: Archive,
  data: GameData,
  expected: string | undefined,
  advice: Advice,
): Finding {
  const { fileName } = data;
  if (!archive.has(fileName)) {
    return fail(`there is no ${fileName} at the root`, advice.data);
  }
  if (archive.read(fileName).length > MAX_DATA_BYTES) return fail(`${fileName} is over 1 MB`, advice.data);
  const text = readData(archive, data);
  try {
    data.check(text, fileName);
  } catch (error) {
    return failWith(error, advice.data);
  }
  const changes = data.changes(text, expected);
  const reference = expected === undefined ? "the official stats" : "the stats of --data";
  if (changes.length === 0) return pass(`${fileName} has ${reference}`);
  return fail(
    `${fileName} differs from ${reference} in ${listSome(changes)}`,
    `The server plays by its own stats, whatever the zip says. ${advice.data} ` +
      `If the contest has changed them, give the smoke test their file: --data ${fileName}`,
  );
}
