import { inflateSync } from "fflate";
import { InputError } from "../../game.ts";
import { MAX_MIND_BYTES } from "../../judger/mind.ts";
import { type GameFiles, MAX_REPLAY_BYTES, type NamedFile, sizeFault } from "../open-game.ts";

function fromBase64(text: string): Uint8Array {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

function embedded(id: keyof GameFiles): NamedFile | undefined {
  const element = document.getElementById(id);
  if (!element) return undefined;
  const name = new TextDecoder().decode(fromBase64(element.dataset.name ?? ""));
  return { name, bytes: inflateSync(fromBase64(element.textContent)) };
}

/** The files that the page was built with. */
export const embeddedFiles = (): Partial<GameFiles> => ({
  replay: embedded("replay"),
  mind: embedded("mind"),
});

async function read(file: File | undefined, maxBytes: number): Promise<NamedFile | undefined> {
  if (!file) return undefined;
  const fault = sizeFault(file.name, file.size, maxBytes);
  if (fault) throw new InputError(fault);
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new InputError(`${file.name} cannot be read. Take a file, not a folder.`);
  }
}

/** Picks a replay and its mind file out of what the user chose, which may have the logs and the page too. */
export async function chosenFiles(files: readonly File[]): Promise<Partial<GameFiles>> {
  // A second download is called "x.mind (1).json".
  const minds = files.filter(({ name }) => /\.mind\b.*\.json$/i.test(name));
  const [replay] = files
    .filter((file) => !minds.includes(file))
    .sort((a, b) => a.name.length - b.name.length);
  const mind = minds.find(({ name }) => replay && name.startsWith(replay.name)) ?? minds[0];
  return { replay: await read(replay, MAX_REPLAY_BYTES), mind: await read(mind, MAX_MIND_BYTES) };
}
