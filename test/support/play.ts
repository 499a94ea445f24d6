/** Runs `miracle play`, and uses its page as a person does. The tests and the benchmark share it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Page } from "playwright-core";
import { parseCards } from "../../src/games/miracle/cards/cards.ts";
import { isMiracle } from "../../src/games/miracle/engine/action.ts";
import { type Cell, cellOf, MIRACLE_CELLS } from "../../src/games/miracle/engine/board.ts";
import type { State } from "../../src/games/miracle/engine/state.ts";
import type { Operation } from "../../src/games/miracle/protocol/operation.ts";
import { readHistory } from "../../src/games/miracle/replay/history.ts";
import { parsePosition } from "../../src/games/miracle/replay/position.ts";
import { operationText } from "../../src/games/miracle/view/captions.ts";
import { Layout } from "../../src/games/miracle/view/layout.ts";
import { WORDS } from "../../src/games/miracle/view/words.ts";
import type { GameReport } from "../../src/studio/play/page/messages.ts";

const COMMAND = join(import.meta.dirname, "../../dist/cli/miracle.js");

export interface RunningPlay {
  readonly address: string;
  /** Presses Ctrl-C or sends another signal, and resolves with the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number>;
}

export async function startPlay(args: readonly string[], cwd: string): Promise<RunningPlay> {
  const child = spawn(process.execPath, [COMMAND, "play", ...args, "--no-open"], { cwd });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  const closed = once(child, "close");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  if (typeof address !== "string") throw new Error(stderr);
  return {
    address,
    async stop(signal = "SIGINT") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

export class Player {
  readonly page: Page;
  /** How many saves the page has been told of. */
  edits = 0;
  private readonly byTouch: boolean;
  private report?: GameReport;

  constructor(page: Page, byTouch = false) {
    this.page = page;
    this.byTouch = byTouch;
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        const report = JSON.parse(String(payload));
        if (report.kind === "game") this.report = report;
        if (report.kind === "edit") this.edits++;
      }),
    );
  }

  /** Waits for the person's turn, and gives its first position. Undefined if the game ends first. */
  async turn(): Promise<State | undefined> {
    await this.page.locator("[name=endTurn]:enabled, .ending").waitFor();
    const { replay = "", setup, end } = this.report as GameReport;
    if (end) return undefined;
    const start = setup.from ? parsePosition(setup.from) : parseCards(setup.data);
    return readHistory(Buffer.from(replay, "base64"), start).steps.at(-1)?.state.clone();
  }

  async pointOf(cell: Cell): Promise<[number, number]> {
    const box = await this.page.locator(".stage").boundingBox();
    if (!box) throw new Error("There is no board.");
    const layout = new Layout(box, this.report?.seat === 1);
    const [x, y] = layout.centre(cell);
    return [box.x + box.width / 2 + x * layout.scale, box.y + box.height / 2 + y * layout.scale];
  }

  async pressCell(cell: Cell): Promise<void> {
    const point = await this.pointOf(cell);
    await (this.byTouch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));
  }

  press(selector: string): Promise<void> {
    return this.page.locator(selector)[this.byTouch ? "tap" : "click"]({ force: true });
  }

  /** `state` is the position on the board. */
  async perform(state: State, operation: Operation): Promise<void> {
    const { operation_type: type, operation_parameters: given } = operation;
    const unitCell = (id: number): Cell =>
      isMiracle(id) ? MIRACLE_CELLS[id] : state.cell(state.findUnit(id));
    const pickUp = async (id: number): Promise<void> => {
      await this.pressCell(unitCell(id));
      const isHeld = (await this.page.locator(".tray .line").innerText()).includes(`#${id} `);
      if (!isHeld) await this.pressCell(unitCell(id));
    };
    if (type === "summon") {
      await this.press(`.cards [data-card=${given.type}] button:nth-of-type(${given.level})`);
      await this.pressCell(cellOf(given.position));
    } else if (type === "use") {
      await this.press(".cards > :last-child button");
      await this.pressCell(typeof given.target === "number" ? unitCell(given.target) : cellOf(given.target));
    } else if (type === "move") {
      await pickUp(given.mover);
      await this.pressCell(cellOf(given.position));
    } else if (type === "attack") {
      await pickUp(given.attacker);
      await this.pressCell(unitCell(given.target));
    } else {
      await this.press("[name=endTurn]");
    }
    const choice = this.page.getByRole("menuitem", { name: operationText(state, operation, WORDS.en) });
    if (await choice.count()) await choice.click();
  }
}
