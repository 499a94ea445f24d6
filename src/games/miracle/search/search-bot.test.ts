import { expect, it, vi } from "vitest";
import { Bot } from "../../../../template/miracle/src/bot.ts";
import * as notes from "../../../runtime/notes.ts";
import { apply } from "../engine/apply.ts";
import { judgeOperation } from "../protocol/operation.ts";
import { toText } from "../protocol/wire.ts";
import { SESSION } from "../sdk/client.ts";
import { Session } from "../sdk/session.ts";
import { setUpBoard } from "../sdk/set-up.ts";

it("plans again when the wire disagrees with its plan", () => {
  const besiegers = [
    [6, -6, 0],
    [7, -6, -1],
    [6, -7, 1],
  ].map((pos) => ({ camp: 0, type: "Swordsman", pos }));
  const state = setUpBoard({ round: 40, mana: 0, miracleHp: [30, 6], units: besiegers });
  const sent = [];
  const judger = {
    receive: () => toText(state),
    send(text) {
      const verdict = judgeOperation(state, JSON.parse(text));
      sent.push(verdict.refusal ?? JSON.parse(text).operation_type);
      apply(state, verdict.action);
      // The plan was three attacks and no summon, for want of mana.
      if (sent.length > 1) return;
      state.setMiracleHp(1, 30);
      state.setMana(0, 4);
    },
  };
  const bot = new Bot();
  bot[SESSION] = new Session(judger, 0, state.cards, { nodes: 600, seed: 1, watched: true });
  bot[SESSION].awaitTurn();
  const note = vi.spyOn(notes, "note").mockImplementation(() => {});
  bot.play();
  const [[first], [second]] = note.mock.calls;
  expect([first.cause, second.cause, second.after, second.nodes]).toEqual([undefined, "surprise", 1, 300]);
  expect(new Set(sent)).toEqual(new Set(["attack", "summon", "endround"]));
});
