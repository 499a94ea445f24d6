/** Any value as a tree that can be folded, with what differs from an earlier value marked. */
import { type ComponentChild, h } from "preact";
import { useState } from "preact/hooks";

/** More would take longer than a frame to draw. The rest comes at a click. */
const SHOWN_ITEMS = 100;
const SHOWN_IN_A_LINE = 600;
/** How many lines a tree has, about, before any click. */
const OPEN_LINES = 150;
/** Stands for the earlier value where there is none to compare with. */
export const NO_EARLIER = Symbol("no earlier value");

type Entry = readonly [key: string, value: unknown];

const isLeaf = (value: unknown): boolean => typeof value !== "object" || value === null;
const leafText = (value: unknown): string =>
  typeof value === "string" ? JSON.stringify(value) : String(value);

function listOf(value: unknown): unknown[] | undefined {
  const isList = Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value);
  return isList ? Array.from(value as Iterable<unknown>) : undefined;
}

function entriesOf(value: unknown): Entry[] {
  if (value instanceof Map) return [...value].map(([key, item]) => [String(key), item]);
  return isLeaf(value) ? [] : Object.entries(listOf(value) ?? (value as object));
}

/** A state may hold a circle of objects, so each pair is compared once. */
function isSame(a: unknown, b: unknown, seen = new Map<unknown, unknown>()): boolean {
  if (Object.is(a, b) || (!isLeaf(a) && seen.get(a) === b && seen.has(a))) return true;
  if (isLeaf(a) || isLeaf(b)) return false;
  seen.set(a, b);
  const [ours, theirs] = [entriesOf(a), new Map(entriesOf(b))];
  return ours.length === theirs.size && ours.every(([key, item]) => isSame(item, theirs.get(key), seen));
}

const marked = (text: string, isChanged: boolean): ComponentChild => (isChanged ? h("mark", {}, text) : text);

interface NodeProps {
  readonly name?: string;
  readonly value: unknown;
  readonly before: unknown;
  /** How many lines it may take unasked. */
  readonly room: number;
}

function TreeNode({ name, value, before, room }: NodeProps): ComponentChild {
  const [chosen, setOpen] = useState<boolean>();
  const [isWhole, setWhole] = useState(false);
  const label = name !== undefined && h("span", { class: "key" }, `${name}: `);
  const hasEarlier = before !== NO_EARLIER;
  if (isLeaf(value))
    return h("div", {}, label, marked(leafText(value), hasEarlier && !Object.is(value, before)));

  const entries = entriesOf(value);
  const earlier = new Map(hasEarlier ? entriesOf(before) : []);
  const isList = listOf(value) !== undefined;
  const isLine = entries.every(([, item]) => isLeaf(item)) && (isList || name !== undefined);
  const shown = isWhole ? entries : entries.slice(0, isLine ? SHOWN_IN_A_LINE : SHOWN_ITEMS);
  const more =
    shown.length < entries.length &&
    h("button", { onClick: () => setWhole(true) }, `… +${entries.length - shown.length}`);
  const [open, close] = isList ? "[]" : "{}";
  if (isLine) {
    const items = shown.map(([key, item], index) => [
      `${index > 0 ? ", " : ""}${isList ? "" : `${key}: `}`,
      marked(leafText(item), hasEarlier && !Object.is(item, earlier.get(key))),
    ]);
    return h(
      "div",
      {},
      label,
      open,
      joinTexts(items.flat()),
      more,
      marked(close, earlier.size > entries.length),
    );
  }

  const isOpen = chosen ?? (name === undefined || entries.length <= room);
  const branches = entries.filter(([, item]) => !isLeaf(item)).length;
  const children = (): ComponentChild[] =>
    shown.map(([key, item]) => {
      const before = hasEarlier ? earlier.get(key) : NO_EARLIER;
      return h(TreeNode, { key, name: key, value: item, before, room: (room - entries.length) / branches });
    });
  if (name === undefined) return [children(), more];
  const isChanged = hasEarlier && (isOpen ? earlier.size !== entries.length : !isSame(value, before));
  const summary = marked(`${open}${entries.length}${close}`, isChanged);
  return h(
    "div",
    { class: "branch" },
    h("button", { "aria-expanded": isOpen, onClick: () => setOpen(!isOpen) }, label, summary),
    isOpen && h("div", {}, children(), more),
  );
}

/** A browser lays out one long text faster than many short ones. */
export function joinTexts(parts: readonly ComponentChild[]): ComponentChild[] {
  const joined: ComponentChild[] = [];
  for (const part of parts) {
    if (typeof part === "string" && typeof joined.at(-1) === "string") joined.push(`${joined.pop()}${part}`);
    else joined.push(part);
  }
  return joined;
}

export const valueTree = (value: unknown, before: unknown): ComponentChild =>
  h("div", { class: "tree" }, h(TreeNode, { value, before, room: OPEN_LINES }));

const MAX_TEXT_DEPTH = 6;

/** The same tree for a terminal. */
export function treeText(value: unknown, depth = 0): string {
  if (isLeaf(value)) return leafText(value);
  const entries = entriesOf(value);
  const isList = listOf(value) !== undefined;
  if (entries.every(([, item]) => isLeaf(item)) && (isList || depth > 0)) {
    const items = entries
      .map(([key, item]) => (isList ? leafText(item) : `${key}: ${leafText(item)}`))
      .join(", ");
    return isList ? `[${items}]` : `{${items}}`;
  }
  if (depth >= MAX_TEXT_DEPTH) return "...";
  const lines = entries.map(([key, item]) => `${"  ".repeat(depth)}${key}: ${treeText(item, depth + 1)}`);
  return (depth > 0 ? "\n" : "") + lines.join("\n");
}
