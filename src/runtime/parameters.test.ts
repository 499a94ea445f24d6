import { afterEach, expect, test, vi } from "vitest";
import { defineParameters } from "./parameters.ts";

const range = { value: 1, min: 0, max: 5 };
const tuned = (values) => ({ version: 1, values });

afterEach(() => vi.unstubAllEnvs());

test("the tuner's values come before tuned.json's, and those before the declared ones", () => {
  vi.stubEnv("MIRACLE_PARAMETERS", '{"c":0}');
  const values = defineParameters({ a: range, b: range, c: range }, tuned({ b: 2, c: 2, removed: 9 }));
  expect(values).toEqual({ a: 1, b: 2, c: 0 });
});

test.each([
  [{ a: { ...range, value: 6 } }, tuned({}), /defineParameters gives "a" the value 6/],
  [{ a: { value: 1, min: 1, max: 1 } }, tuned({}), /min must be below max/],
  [{ a: range }, tuned({ a: 7 }), /tuned.json gives "a" the value 7, and its range is 0 to 5/],
  [{ a: range }, tuned({ a: "2" }), /tuned.json gives "a" the value "2"/],
  [{ a: range }, tuned({ a: null }), /tuned.json gives "a" the value null/],
  [{ a: range }, tuned({ A: 2 }), /tuned.json has "A". Spell it "a"/],
  [{ a: range }, { version: 2, values: {} }, /version 2/],
  [{ a: range }, { version: 1, a: 3 }, /unknown key "a"/],
  [{ a: range }, { version: 1, Values: { a: 3 } }, /unknown key "Values"/],
  [{ a: range }, { version: 1, values: {}, a: 3 }, /unknown key "a"/],
  [{ a: range }, { version: 1 }, /no object under "values"/],
  [{ a: range }, tuned([3]), /no object under "values"/],
  [{ a: range }, tuned({ weights: { a: 3 } }), /gives "weights" the value/],
  [{ a: range }, null, /is not an object/],
])("a mistake is named: %#", (declared, file, message) => {
  expect(() => defineParameters(declared, file)).toThrow(message);
});
