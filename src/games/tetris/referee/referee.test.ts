import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_REPLAY_BYTES, ReplayError, readReplay } from "../engine/replay.ts";
import { tetris } from "./index.ts";

function play(names, setup) {
  const referee = tetris.createRules(setup);
  const bots = names.map((name, seat) => tetris.builtIns[name](setup, seat));
  const prompts = [...referee.start()];
  for (const { seat, text } of prompts) prompts.push(...referee.receive(seat, bots[seat](text)).prompts);
  return referee;
}

const DROP = "[[0,0]]";

describe("the referee", () => {
  test("shows neither seat the other's move before both have answered", () => {
    const referee = tetris.createRules({ seed: 1 });
    const [first, second] = referee.start();
    expect(first).toEqual({ ...second, seat: 0, turn: { round: 0, limitMs: 1000 } });
    expect(referee.receive(1, DROP)).toEqual({ prompts: [] });
    const [own, other] = referee.receive(0, "[[0,3]]").prompts.map(({ text }) => JSON.parse(text));
    expect(own).toMatchObject({ round: 1, piece: JSON.parse(first.text).nextPiece, opponent: other.own });
    expect(own.own.matrix).toEqual(other.own.matrix.map((mask) => mask << 3));
  });

  test("waits for the other seat after a forfeit, since that may lose too", () => {
    const winners = [DROP, "[]"].map((answer) => {
      const referee = tetris.createRules({ seed: 1 });
      referee.forfeit([0], "crashed");
      expect(referee.receive(1, answer).prompts).toEqual([]);
      return readReplay(referee.replay()).result.winner;
    });
    expect(winners).toEqual([1, null]);
  });

  test.each(["hello", "{}", "[0,0]", "[[0]]", "[[0,0.5]]", "[[0,null]]", '{"fault":"won"}', "[[0,0,0,0]]"])(
    "the answer %s loses, and is quoted",
    (answer) => {
      const referee = tetris.createRules({ seed: 1, solo: true });
      referee.receive(0, answer);
      expect(referee.result.reason).toContain(`answered ${JSON.stringify(answer)}, which is not a list`);
    },
  );

  test("no answer makes it throw", () => {
    const numbers = fc.array(fc.array(fc.oneof(fc.nat(9), fc.maxSafeInteger()), { maxLength: 3 }));
    const answers = fc.oneof(
      fc.string(),
      fc.json(),
      numbers.map((path) => JSON.stringify(path)),
    );
    const property = fc.property(answers, (answer) => {
      const referee = tetris.createRules({ seed: 1 });
      referee.receive(0, answer);
      referee.receive(1, "[]");
      expect(readReplay(referee.replay()).result).toEqual(referee.result);
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
  });

  test("plays the same random opening for both seats", () => {
    const { round, own, opponent } = JSON.parse(
      tetris.createRules({ seed: 1, openingTurns: 3 }).start()[0].text,
    );
    expect([round, own.matrix.length > 0, own]).toEqual([3, true, opponent]);
    expect(() => tetris.createRules({ seed: 1, openingTurns: 500 })).toThrow("Use fewer");
  });

  test("refuses what Tetris does not have", () => {
    expect(() => tetris.createRules({ seed: 1, variant: "x" })).toThrow("Use staggered or one-hole");
    expect(() => tetris.createRules({ seed: 1, from: "{}" })).toThrow("no saved positions");
  });

  test.each(Object.keys(tetris.builtIns))("%s clears 500 rows alone", (name) => {
    expect(play([name], { seed: 1, solo: true, soloGoal: 500 }).result.reason).toMatch(
      /50\d rows and is still alive/,
    );
  });
});

describe("a replay", () => {
  const referee = play(["bcts", "dellacherie"], { seed: 1 });
  const text = new TextDecoder().decode(referee.replay());
  function read(content) {
    try {
      return readReplay(typeof content === "string" ? new TextEncoder().encode(content) : content).result;
    } catch (error) {
      if (error instanceof ReplayError) return error.kind;
      throw error;
    }
  }

  test("has the same bytes for the same game only", () => {
    expect(play(["bcts", "dellacherie"], { seed: 1 }).replay()).toEqual(referee.replay());
    expect(play(["bcts", "dellacherie"], { seed: 2 }).replay()).not.toEqual(referee.replay());
  });

  test("is read back, also as a Windows editor saves it", () => {
    expect(read(text)).toEqual(referee.result);
    expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`)).toEqual(referee.result);
  });

  test("is refused by name when it is foreign, newer, altered or too large", () => {
    for (const foreign of ["", "{}", "PK\u0003\u0004"]) expect(read(foreign)).toBe("foreign");
    expect(read(text.replace('"version":1', '"version":2'))).toBe("version");
    expect(read(text.replace('"seed":1', '"seed":2'))).toBe("damaged");
    expect(read(text.replace("staggered", "other"))).toBe("damaged");
    expect(read(text.replace("\n[[[", "\n[[[x"))).toBe("damaged");
    const huge = new Uint8Array(MAX_REPLAY_BYTES + 1);
    huge.set(referee.replay());
    expect(read(huge)).toBe("too-large");
  });

  test("that is cut off gives its whole rounds and no result, wherever the cut is", () => {
    const { rounds } = readReplay(referee.replay());
    const firstRoundEnd = text.indexOf("\n", text.indexOf("\n") + 1);
    expect(read(text.slice(0, firstRoundEnd - 1))).toBe("cut-off");
    const property = fc.property(fc.integer({ min: firstRoundEnd, max: text.length - 2 }), (length) => {
      const whole = text.slice(0, length + 1).split("\n").length - 2;
      const cut = readReplay(referee.replay().subarray(0, length));
      expect([cut.result, cut.rounds]).toEqual([undefined, rounds.slice(0, whole)]);
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });

  test("with any byte changed gives a named error, no result or the true one", () => {
    const property = fc.property(fc.nat(text.length - 1), fc.nat(255), (index, byte) => {
      const bytes = referee.replay();
      bytes[index] = byte;
      expect(["foreign", "version", "damaged", undefined, referee.result]).toContainEqual(read(bytes));
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });
});
