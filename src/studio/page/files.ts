import { inflateSync } from "fflate";
import type { GameView } from "../../games/view/game-view.ts";
import { fill, LabelledError } from "../../games/view/language.ts";
import { fingerprint, MAX_MIND_BYTES } from "../../judger/mind.ts";
import { unpackWith } from "../../system/columns.ts";
import { FILE_MESSAGES } from "./file-messages.ts";
import { checkSize, type GameFiles, HEAD_BYTES, MAX_REPLAY_BYTES, type NamedFile } from "./open-game.ts";

export function fromBase64(text: string): Uint8Array {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

function embedded(id: string): Uint8Array | undefined {
  const element = document.getElementById(id);
  try {
    return element ? unpackWith((base64) => inflateSync(fromBase64(base64)), element.textContent) : undefined;
  } catch {
    throw new LabelledError(FILE_MESSAGES.damagedCopy);
  }
}

export function embeddedJson<Value>(id: string): Value | undefined {
  const bytes = embedded(id);
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

/** What the page holds of a game beside the bytes of its files. */
export interface GameLabel extends Pick<GameFiles, "analysis"> {
  readonly replayName: string;
  readonly mindName?: string;
}

/** Games that would make a page too large lie in a folder beside it, in scripts that add them to it. */
export const PARTS_SUFFIX = ".parts";
export const partOf = (index: number): string => `${Math.floor(index / 100)}.js`;

function loadPart(index: number): Promise<unknown> {
  const src = `${location.pathname.split("/").at(-1)}${PARTS_SUFFIX}/${partOf(index)}`;
  return new Promise((onload, reject) => {
    const onerror = (): void =>
      reject(new LabelledError(fill(FILE_MESSAGES.missingPart, { ending: PARTS_SUFFIX })));
    document.head.append(
      Object.assign(document.createElement("script"), { src: `./${src}`, onload, onerror }),
    );
  });
}

/** One of the games that the page was built with. */
export async function embeddedGame(index: number): Promise<GameFiles | undefined> {
  if (index > 0 && !document.getElementById(`game-${index}`)) await loadPart(index);
  const label = embeddedJson<GameLabel>(`game-${index}`);
  const [replay, mind] = [embedded(`replay-${index}`), embedded(`mind-${index}`)];
  if (!label || !replay) return undefined;
  const { replayName, mindName = "", analysis } = label;
  return {
    replay: { name: replayName, bytes: replay },
    mind: mind && { name: mindName, bytes: mind },
    analysis,
  };
}

async function read(file: File, maxBytes: number): Promise<NamedFile> {
  checkSize(file.name, file.size, maxBytes);
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new LabelledError(fill(FILE_MESSAGES.folder, { file: file.name }));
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
  shown: GameFiles | undefined,
): Promise<GameFiles> {
  const chosen = await Promise.all([...files].sort((a, b) => b.lastModified - a.lastModified).map(withHead));
  const minds = chosen.filter(({ text }) => /"format"\s*:\s*"mind"/.test(text));
  const found = chosen.find(({ head }) => views.some((view) => view.isReplay(head)));
  // With neither, opening a file says what is wrong with it.
  const kept = !found && minds.length > 0 ? shown : undefined;
  const replay = kept?.replay ?? (await read((found ?? chosen[0]).file, MAX_REPLAY_BYTES));
  const ownPrint = `"${fingerprint(replay.bytes)}"`;
  const mind = minds.find(({ text }) => text.includes(ownPrint)) ?? minds.at(0);
  return { ...kept, replay, mind: mind && (await read(mind.file, MAX_MIND_BYTES)) };
}

export function download(name: string, text: string): void {
  // With a type that it knows, a browser would change the name's ending to fit.
  const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
