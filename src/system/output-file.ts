import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../game.ts";
import { writeWhole } from "./atomic.ts";
import { readHead, writing } from "./files.ts";

/** Leaves an earlier file as it was if the write fails. A device, such as /dev/null, is written in place. */
export async function saveOutput(file: string, content: string | Uint8Array): Promise<void> {
  const found = statSync(file, { throwIfNoEntry: false });
  if (found && !found.isFile()) return writing(file, () => writeFileSync(file, content));
  await writeWhole(found ? realpathSync(file) : file, [Buffer.from(content)]);
}

/** Finds out before a game, not after it, that its output has no place or would replace a file of another kind. */
export function prepareOutput(file: string, kind: string, isOfKind: (head: Uint8Array) => boolean): void {
  writing(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    if (!existsSync(file)) return accessSync(dirname(file), constants.W_OK);
    accessSync(file, constants.W_OK);
    const found = statSync(file);
    if (found.isDirectory()) throw new InputError(`${file} is a folder. Name a file for the ${kind}.`);
    if (found.isFile() && found.size > 0 && !isOfKind(readHead(file))) {
      throw new InputError(`${file} exists and is not a ${kind}, so it is left alone. Name another file.`);
    }
  });
}
