/** Tells what a frozen bot is made of. */
import { openArchive } from "../../system/archive.ts";
import { KIT_NAME } from "../../system/kit.ts";
import { type FrozenBot, NODE_ENTRY } from "../frozen.ts";

const KIT_PART = new RegExp(`^(node_modules/${KIT_NAME}/|${KIT_NAME}:|built-in:|<stdin>)`);

/** The parts of a bundle that are not the kit's. The bundler names each file in a comment, and leaves no other. */
export function ownParts(bundle: string): { readonly name: string; readonly code: string }[] {
  const parts = bundle.split(/^\/\/ (.*)$/m);
  return parts.flatMap((name, at) =>
    at % 2 === 1 && !KIT_PART.test(name) ? { name, code: parts[at + 1] } : [],
  );
}

/** The paths of a bot's files, with those that are bundled, from its own folder. */
export function fileNames({ content, name, kind }: FrozenBot): string[] {
  const { names, read } = openArchive(content, name);
  const bundled = kind === "node" ? ownParts(read(NODE_ENTRY).toString()).map((part) => part.name) : [];
  return [...new Set([...names, ...bundled])];
}
