/** Any game under a logic, shown by its messages. It needs no rules. */
import { isReplay } from "../../defined/rules/replay.ts";
import type { GameView, Notice, Recording } from "../../view/game-view.ts";
import { fill, LabelledError } from "../../view/language.ts";
import { isWireLog, parseWireLog, type WireEntry, type WireLog } from "../../wire-log/wire-log.ts";
import { contentOf } from "./message.ts";
import { drawMessages } from "./stage.ts";
import { WORDS } from "./words.ts";

/** A round with more is shown in several steps. */
const MAX_STEP_ENTRIES = 24;

interface Step {
  readonly round: number;
  readonly first: number;
  readonly entries: WireEntry[];
}

/** A verdict that only the logic gave stands last in the log, and is moved to its round. */
function inOrder({ entries }: WireLog): WireEntry[] {
  const ordered: WireEntry[] = [];
  for (const entry of entries) {
    const isLate = entry.kind === "fault" && entry.round < (ordered.at(-1)?.round ?? 0);
    const after = isLate ? ordered.findLastIndex(({ round }) => round <= entry.round) : ordered.length - 1;
    ordered.splice(after + 1, 0, entry);
  }
  return ordered;
}

function stepsOf(entries: readonly WireEntry[]): Step[] {
  const steps: Step[] = [];
  for (const [index, entry] of entries.entries()) {
    const last = steps.at(-1);
    const round = Math.max(entry.round, last?.round ?? entry.round);
    if (last?.round === round && last.entries.length < MAX_STEP_ENTRIES) last.entries.push(entry);
    else steps.push({ round, first: index, entries: [entry] });
  }
  return steps;
}

function noticesOf({ isCut }: WireLog, steps: readonly Step[]): Notice[] {
  const firstFaults = new Map<number, Notice>();
  for (const [step, { entries }] of steps.entries()) {
    for (const entry of entries) {
      if (entry.kind === "fault" && !firstFaults.has(entry.seat))
        firstFaults.set(entry.seat, { step, text: fill(WORDS.fault, entry) });
    }
  }
  return [...firstFaults.values(), ...(isCut ? [{ text: WORDS.cut }] : [])];
}

function entryText(entry: WireEntry): string {
  if (entry.kind === "fault") return `bot ${entry.seat}: ${entry.verdict}, ${entry.message}`;
  return `${entry.kind} bot ${entry.seat}: ${contentOf(entry).text.replaceAll("\n", "\n  ")}`;
}

/** A seat's latest time holds until its next answer. */
function timesOf(steps: readonly Step[], seats: number): number[][] {
  const times = new Array<number>(seats).fill(0);
  return steps.map(({ entries }) => {
    for (const entry of entries) if (entry.kind === "from") times[entry.seat] = Math.round(entry.time ?? 0);
    return [...times];
  });
}

function open(bytes: Uint8Array): Recording {
  if (!isWireLog(bytes)) throw new LabelledError(WORDS.needsRules);
  const log = parseWireLog(bytes, "it");
  const entries = inOrder(log);
  const steps = stepsOf(entries);
  if (steps.length === 0) throw new LabelledError(WORDS.empty);
  const times = timesOf(steps, log.seats);
  const count = (step: number, kind: WireEntry["kind"]): number =>
    steps[step].entries.filter((entry) => entry.kind === kind).length;
  return {
    stepCount: steps.length,
    seatCount: log.seats,
    stepMs: 700,
    series: [{ label: WORDS.times, valueAt: (step, seat) => times[step][seat] }],
    ending: log.result,
    notices: noticesOf(log, steps),
    roundAt: (step) => steps[step].round,
    // A bot counts its turns in its own way.
    rounds: { ofPrompt: (_, round) => round, ofNote: () => undefined },
    caption: (step, language) =>
      fill(WORDS.counts, { sent: count(step, "to"), heard: count(step, "from") })[language],
    boardText: (step) => steps[step].entries.map(entryText).join("\n"),
    isCell: () => false,
    Stage(scene) {
      const { first, entries: own } = steps[scene.step];
      return drawMessages(entries, first, first + own.length, scene);
    },
  };
}

export const view: GameView = {
  name: "saiblo",
  title: WORDS.title,
  phrases: {},
  isReplay: (bytes) => isWireLog(bytes) || isReplay(bytes),
  open,
};
