import { expect, it } from "vitest";
import { Pace } from "./pace.ts";

it("thinks for most of the turn when the judger is quick", () => {
  expect(new Pace(3000).thinkMs(12)).toBeGreaterThan(2200);
});

it("leaves room for a slow judger, and takes it back little by little", () => {
  const pace = new Pace(3000);
  pace.record(50);
  const slow = pace.thinkMs(20);
  expect(slow + 20 * 100).toBeLessThan(3000);
  pace.record(1);
  expect(pace.thinkMs(20)).toBeGreaterThan(slow);
  expect(pace.thinkMs(20)).toBeLessThan(1000);
});

it("cuts a plan short when the judger turns slow within a turn", () => {
  const pace = new Pace(3000);
  expect([pace.mayGoOn(2500, 10), pace.mayGoOn(2500, 150)]).toEqual([true, false]);
});
