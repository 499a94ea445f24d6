import { inflateSync } from "fflate";
import { InputError } from "../../game.ts";
import type { GameView } from "../../games/view/game-view.ts";
import { fingerprint, MAX_MIND_BYTES } from "../../judger/mind.ts";
import { type GameFiles, HEAD_BYTES, MAX_REPLAY_BYTES, type NamedFile, sizeFault } from "./open-game.ts";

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

async function read(file: File, maxBytes: number): Promise<NamedFile> {
  const fault = sizeFault(file.name, file.size, maxBytes);
  if (fault) throw new InputError(fault);
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new InputError(`${file.name} cannot be read. Take a file, not a folder.`);
  }
}

async function withHead(file: File): Promise<{ file: File; head: Uint8Array; text: string }> {
  const start = file.slice(0, HEAD_BYTES).arrayBuffer();
  const head = new Uint8Array(await start.catch(() => new ArrayBuffer(0)));
  return { file, head, text: new TextDecoder().decode(head) };
}

/**
 * Picks the newest replay and its mind file, by content, out of what the user chose. A mind file with no
 * replay is for the one on show.
 */
export async function chosenFiles(
  files: readonly File[],
  views: readonly GameView[],
  shown: NamedFile,
): Promise<GameFiles> {
  const chosen = await Promise.all([...files].sort((a, b) => b.lastModified - a.lastModified).map(withHead));
  const minds = chosen.filter(({ text }) => /"format"\s*:\s*"mind"/.test(text));
  const found = chosen.find(({ head }) => views.some((view) => view.isReplay(head)));
  // With neither, opening a file says what is wrong with it.
  const replay =
    found || minds.length === 0 ? await read((found ?? chosen[0]).file, MAX_REPLAY_BYTES) : shown;
  const ownPrint = `"${fingerprint(replay.bytes)}"`;
  const mind = minds.find(({ text }) => text.includes(ownPrint)) ?? minds.at(0);
  return { replay, mind: mind && (await read(mind.file, MAX_MIND_BYTES)) };
}

export function download(name: string, json: string): void {
  const href = `data:application/json,${encodeURIComponent(json)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
